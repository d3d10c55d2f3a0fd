# %% step="greet"
def greet():
    return "step"


# %% exercise="coordinator"
def coordinator(topic, client):
    return {"topic": topic, "sections": [], "coverage": {}, "completeness": 0}
