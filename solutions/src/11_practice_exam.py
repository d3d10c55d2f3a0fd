# %% [markdown]
# # A practice exam
#
# *About 105 minutes. No API key needed.*
#
# After this lesson you will be able to:
#
# - answer questions about a coordinator and its subagents in two minutes each
# - explain why each wrong option is wrong
# - name the objectives (the skills that are tested) that you need to study again
#
# There are 48 questions, in six **papers** (sets) of eight. You pass a paper with six right answers. Where a
# question says "Choose two", both choices must be right. You can do one paper now and the next one later.
# When you come back, choose Run > Run All Cells.

# %% tags=["reference"]
from hubspoke import check, hint
from hubspoke.lab import answer_sheet, exam_paper, show_results

# %% [markdown]
# Run the cell of a paper, and choose your answers in the form below it. The form writes each choice into that
# cell, so your answers are saved with the notebook. You can also type the letters there, as in `2: "B"` or
# `3: "AB"`, and run the cell again. On the keyboard, Tab moves to the next question, and the arrow keys and
# Space choose an option.
#
# Assume a strict hub-and-spoke design, as the exam does: subagents inherit nothing from the coordinator. The
# only exceptions are questions that name a fork or a product. Where today's product behaves differently, the
# explanation says so. Four questions are about Part 3, but you can answer them from what you already know.
#
# A model wrote these questions for this course, which is not affiliated with Anthropic. They are not from the
# real exam, and your score here does not predict your score there. The answers are public, so in a class this
# lesson normally gives no points.

# %% [markdown]
# ## Paper 1
#
# *Medium, 16 minutes.* Questions 1 to 8. If you need help, run `hint("paper_1")`.

# %% exercise="paper_1"
### BEGIN SOLUTION
paper_1 = {1: "AC", 2: "D", 3: "CD", 4: "B", 5: "D", 6: "A", 7: "A", 8: "B"}
### END SOLUTION
answer_sheet("paper_1", exam_paper(1))

# %% check="paper-1"
check(paper_1, "paper-1")

# %% [markdown]
# ## Paper 2
#
# *Medium, 16 minutes.* Questions 9 to 16.

# %% exercise="paper_2"
### BEGIN SOLUTION
paper_2 = {9: "CE", 10: "C", 11: "BD", 12: "B", 13: "A", 14: "AB", 15: "A", 16: "D"}
### END SOLUTION
answer_sheet("paper_2", exam_paper(2))

# %% check="paper-2"
check(paper_2, "paper-2")

# %% [markdown]
# ## Paper 3
#
# *Medium, 16 minutes.* Questions 17 to 24.

# %% exercise="paper_3"
### BEGIN SOLUTION
paper_3 = {17: "B", 18: "B", 19: "C", 20: "D", 21: "CE", 22: "AE", 23: "A", 24: "B"}
### END SOLUTION
answer_sheet("paper_3", exam_paper(3))

# %% check="paper-3"
check(paper_3, "paper-3")

# %% [markdown]
# ## Paper 4
#
# *Medium, 16 minutes.* Questions 25 to 32.

# %% exercise="paper_4"
### BEGIN SOLUTION
paper_4 = {25: "B", 26: "A", 27: "A", 28: "C", 29: "D", 30: "A", 31: "D", 32: "D"}
### END SOLUTION
answer_sheet("paper_4", exam_paper(4))

# %% check="paper-4"
check(paper_4, "paper-4")

# %% [markdown]
# ## Paper 5
#
# *Medium, 16 minutes.* Questions 33 to 40.

# %% exercise="paper_5"
### BEGIN SOLUTION
paper_5 = {33: "AC", 34: "C", 35: "C", 36: "C", 37: "B", 38: "C", 39: "B", 40: "AE"}
### END SOLUTION
answer_sheet("paper_5", exam_paper(5))

# %% check="paper-5"
check(paper_5, "paper-5")

# %% [markdown]
# ## Paper 6
#
# *Medium, 16 minutes.* Questions 41 to 48.

# %% exercise="paper_6"
### BEGIN SOLUTION
paper_6 = {41: "C", 42: "B", 43: "D", 44: "B", 45: "BD", 46: "B", 47: "AB", 48: "A"}
### END SOLUTION
answer_sheet("paper_6", exam_paper(6))

# %% check="paper-6"
check(paper_6, "paper-6")

# %% [markdown]
# ## Your results
#
# The results show your weakest objectives first, each with the lesson that teaches it. The results explain
# only the questions that you have answered, so you can run this cell after any paper. After a restart, choose
# Run > Run All Cells first. Your answers are still in their cells.

# %% tags=["demo"]
papers = [globals().get(f"paper_{number}") for number in range(1, 7)]  # those whose cells you have run
show_results(*papers)

# %% [markdown]
# Read the explanations of your right answers too. If you cannot say why each other option is wrong, go back
# to that lesson and run its examples again. For more practice at finding a root cause, use the cases in
# [Diagnosis](10_diagnosis.ipynb).
#
# ## Recap
#
# - Read what each request really contained before you read the options. A subagent knows only what is in its
#   own request.
# - Prefer the option that removes the root cause. More subagents or a stronger model cannot fix a
#   decomposition that is too narrow.
# - The [revision sheet](revision_sheet.ipynb) has the four traps and a glossary. Read it again before the
#   exam.
#
# Next, [The orchestrator](12_orchestrator.ipynb) begins Part 3, which teaches subjects that are not in Task
# 1.2 of the exam.
