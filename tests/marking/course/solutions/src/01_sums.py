# %% [markdown]
# # Sums, with a café

# %% tags=["reference"]
from hubspoke import NotStarted, check  # noqa: F401, I001

# %% tags=["demo"]
import os

TWO = 2
print("A demonstration in", os.getcwd(), object())

# %% [markdown]
# Double a number.


# %% exercise="double"
def double(number):
    ### BEGIN SOLUTION
    return number * 2
    ### END SOLUTION


# %% check="double-small"
check(double, "double-small")

# %% check="double-any"
check(double, "double-any")

# %% tags=["demo"]
double(21)

# %% exercise="answer"
### BEGIN SOLUTION
answer = 6 * 7
### END SOLUTION

# %% check="answer"
check(answer, "answer")


# %% exercise="halve"
async def halve(number):
    ### BEGIN SOLUTION
    return number / 2
    ### END SOLUTION


# %% check="halve"
check(halve, "halve")
