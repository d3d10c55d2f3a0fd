# %% [markdown]
# # Diagnosis: find where it began
#
# *About 45 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - find the root cause of a failure by reading a trace
# - say whether the coordinator or a subagent is responsible
# - choose the fix that removes the root cause
#
# Somebody else built a research system, and you cannot see its code. In each **case** you get a user's
# complaint, the report and the trace. You name the **component** (the part of the system) that is at fault,
# which means that it caused the problem. You also name the **call** where the problem began, and the **fix**.
#
# Here is your first case. Choose one of its fixes before you read further.

# %% tags=["reference"]
from hubspoke import check, hint
from hubspoke.lab import HUB_MODEL, ask, show_table
from hubspoke.lab.diagnosis import draw_case, practise, show_case, show_lineup, sit_case, try_fix

# %% tags=["demo"]
case = draw_case(20708)
show_case(case)

# %% [markdown]
# ## The obvious answer
#
# The report on renewable energy says nothing about fusion. In lesson 4, the cause of such a gap was a task
# decomposition that was too narrow. Fix E makes the decomposition broader. `try_fix` applies a fix and runs
# the system again.

# %% tags=["demo"]
try_fix(case, "E")

# %% [markdown]
# The report still says nothing about fusion. The error in call 4 is not the cause either. That call was about
# wind, and call 5 tried it again and succeeded. A **symptom** is the problem that the user sees. One symptom
# can have many causes, and the most visible error may not be the cause.
#
# ## Follow the evidence
#
# The **root cause** is the first mistake, which led to the later problems. To find it, take the subject that
# is missing, and ask two questions about every call. Was the subject in the request? Was it in the reply?

# %% tags=["demo"]
show_table(
    {
        "call": call.number,
        "agent": call.request["system"].split(".")[0].removeprefix("You are "),
        "fusion was sent": "fusion" in str(call.request["messages"]),
        "fusion came back": "fusion" in call.text,
    }
    for call in case.trace
    if "fusion" in f"{call.request} {call.text}" or call is case.trace[-1]
)

# %% [markdown]
# Fusion was in the decomposition (call 2), and a search subagent found it (call 10). It was in the request of
# call 11, but not in the reply. So the synthesis subagent (call 12) never received it. **The root cause is in
# the first call that has good input and bad output.** The problems in later calls are only symptoms.
#
# You can test this explanation. Send the request of call 11 again, first unchanged and then with a stronger
# model.

# %% tags=["demo"]
suspect = next(call for call in case.trace if call.number == 11).request
client = case.connect()
for model in (suspect["model"], HUB_MODEL):
    reply = client.messages.create(**suspect | {"model": model})
    text = "".join(block.text for block in reply.content if block.type == "text")
    print(model, "keeps fusion" if "fusion" in text else "loses fusion")

# %% [markdown]
# This time a subagent really is at fault. (The offline model is programmed to make this mistake. The result
# tells you nothing about any Claude model.) Now apply the fix that the evidence supports.

# %% tags=["demo"]
try_fix(case, "B")

# %% [markdown]
# ## One complaint, seven root causes
#
# Here are seven systems. The report of each one says nothing about fusion. A stronger model for the document
# analysis subagent fixes only one of them.

# %% tags=["demo"]
show_lineup(case)

# %% [markdown]
# Look at the third row. The search was correct, there were no sources to find, and the report declares the
# gap. Sometimes the right decision is to change nothing.
#
# To name the component, find the first call that goes wrong. Then use this table:
#
# | What is wrong in that call | The component at fault |
# |---|---|
# | The decomposition or a subagent's prompt is wrong, or the call was not needed | The coordinator |
# | An API error is not retried, or a search with too few findings is not re-delegated | The coordinator |
# | The prompt is correct, but the reply is wrong or cut off | That subagent: its model, tools, schema or `max_tokens` |
# | The subagent has a tool that invokes another subagent | That subagent, because of its list of tools |
# | No call goes wrong: errors were retried, and gaps were re-delegated and declared | Nothing is wrong |
#
# Sometimes the coordinator's code loses information between two calls. Then name the first call whose request
# lacks that information. If several calls are reasonable answers, each of them is accepted.
#
# ## Practise
#
# These cases give no points, and you can do as many as you like. Open a call to read it. On the keyboard, Tab
# moves to the next control, Space opens a call or presses a button, and the arrow keys choose an option.
#
# Do not assume that the coordinator is always at fault. Here the five answers (the coordinator, search,
# analysis, synthesis and nobody) are about equally likely, so you have to read the trace.
# `practise(traps_only=True)` shows only the exam's four traps. `practise(250)` starts at case 250, which is
# the same case for everyone.

# %% tags=["demo"]
practise()

# %% [markdown]
# ## Your own six cases
#
# These cases give points. Your id decides which cases you get, so a friend's answers will not fit them. In a
# class, use the id that your instructor has for you. If you study alone, use any name.
#
# *Easy, 1 minute.* Write your id in quotes, as in `STUDENT_ID = "ab123"`, and run the cell. If you change the
# id later, you get different cases.

# %% step="STUDENT_ID"
### BEGIN SOLUTION
STUDENT_ID = "worked-example"
### END SOLUTION

# %% [markdown]
# Run the cell of a case, and answer in the form below the trace. The form writes each choice into that cell,
# so your answer is saved with the notebook. You can also type the answer there, as in `case_1 = {"component":
# "search", "call": 4, "fix": "B"}`. The components are `coordinator`, `search`, `analysis`, `synthesis` and
# `nobody`.
#
# A case earns its two points when the component, the call and the fix are all right. If you study alone, the
# check applies your fix and runs the system again. In a class's copy of this lesson, the check says only
# whether your answer is complete. If you need help, run `hint("case_1")`.
#
# ### Case 1
#
# *Medium, 4 minutes.*

# %% exercise="case_1"
### BEGIN SOLUTION
case_1 = {"component": "coordinator", "call": "1", "fix": "E"}  # for the id "worked-example" only
### END SOLUTION
sit_case(1, STUDENT_ID)

# %% check="case-1"
check(case_1, "case-1")

# %% [markdown]
# ### Case 2
#
# *Medium, 4 minutes.*

# %% exercise="case_2"
### BEGIN SOLUTION
case_2 = {"component": "synthesis", "call": "12", "fix": "C"}  # for the id "worked-example" only
### END SOLUTION
sit_case(2, STUDENT_ID)

# %% check="case-2"
check(case_2, "case-2")

# %% [markdown]
# ### Case 3
#
# *Medium, 4 minutes.*

# %% exercise="case_3"
### BEGIN SOLUTION
case_3 = {"component": "search", "call": "3", "fix": "D"}  # for the id "worked-example" only
### END SOLUTION
sit_case(3, STUDENT_ID)

# %% check="case-3"
check(case_3, "case-3")

# %% [markdown]
# ### Case 4
#
# *Medium, 4 minutes.*

# %% exercise="case_4"
### BEGIN SOLUTION
case_4 = {"component": "nobody", "call": "", "fix": "E"}  # for the id "worked-example" only
### END SOLUTION
sit_case(4, STUDENT_ID)

# %% check="case-4"
check(case_4, "case-4")

# %% [markdown]
# ### Case 5
#
# *Medium, 4 minutes.*

# %% exercise="case_5"
### BEGIN SOLUTION
case_5 = {"component": "analysis", "call": "10", "fix": "C"}  # for the id "worked-example" only
### END SOLUTION
sit_case(5, STUDENT_ID)

# %% check="case-5"
check(case_5, "case-5")

# %% [markdown]
# ### Case 6
#
# *Medium, 4 minutes.*

# %% exercise="case_6"
### BEGIN SOLUTION
case_6 = {"component": "coordinator", "call": "2", "fix": "B"}  # for the id "worked-example" only
### END SOLUTION
sit_case(6, STUDENT_ID)

# %% check="case-6"
check(case_6, "case-6")

# %% [markdown]
# ## Exam practice
#
# The exam describes a trace in a paragraph. Use the same method: look for the first step that has good input
# and bad output.

# %% tags=["demo"]
ask("10_diagnosis")

# %% [markdown]
# ## Recap
#
# - The root cause is in the first call that has good input and bad output. Later problems are only symptoms.
# - The coordinator is responsible for the decomposition, the subagents' prompts and the handling of errors. A
#   subagent is responsible for its own reply.
# - An error that the system handled needs no fix. A gap needs no fix if it was re-delegated and then
#   declared.
#
# Next, [A practice exam](11_practice_exam.ipynb): 48 questions on the whole course.
