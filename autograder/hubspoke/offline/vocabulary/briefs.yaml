# What the model writes when it is the one giving instructions.
search: "Research goal: {goal}\nYour subtopic: {name}\nFind the key facts, and give the source URL and date of each."
lookup: "Find the answer to this question, and give its source URL.\nQuestion: {goal}"
follow_up: "Research goal: {goal}\nYour subtopic: {name}\nGap: {gap}\nFind further facts, and give the source URL and date of each."
documents: "Research goal: {goal}\nYour subtopic: {name}\nAnalyse the evidence in depth, and keep the source URL of each claim."
analysis: "Research goal: {goal}\nYour subtopic: {name}\nAnalyse the evidence in depth, and keep the source URL of each claim."
synthesis: "Research goal: {goal}\nSynthesise the findings with one section for each subtopic, and keep every source URL."
report: "Research goal: {goal}\nWrite the report from the findings with one section for each subtopic, and keep every source URL."
known: "Findings so far:\n{claims}"
ask_a_peer: "A fellow subagent would like your findings on {name}, for a report on {goal}"
queries: ["{facet} recent findings and evidence", "{facet} latest facts and figures"]
questions: ["What is known about {facet} today?", "Which facts matter most for {facet}?"]
gap_query: "{name} evidence on {gap}"
