import pytest

from hubspoke.lab.workspace import Workspace


def use(workspace, name, **given):
    return workspace.run({"id": "toolu_1", "name": name, "input": given})


def test_no_path_leads_out_of_the_copy(tmp_path):
    real, workspace = tmp_path / "real.txt", Workspace()
    real.write_text("mine", encoding="utf-8")
    for path in (
        str(real),
        "../real.txt",
        "web/../../real.txt",
        "..\\real.txt",
        "C:/real.txt",
        "~/real.txt",
        "",
    ):
        assert use(workspace, "write_file", path=path, content="x")["is_error"]
        assert use(workspace, "read_file", path=path)["is_error"]
    assert real.read_text(encoding="utf-8") == "mine" and not workspace.changed and not workspace.log


def test_an_edit_stays_in_its_own_workspace():
    workspace = Workspace()
    use(workspace, "edit_file", path="./README.md", old="recieve", new="receive")
    assert workspace.changed == ["README.md"] and "recieve" in Workspace().files["README.md"]


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("edit_file", {"path": "README.md", "old": "absent", "new": ""}, "0 times"),
        ("read_file", {"path": 3}, "needs text for: path"),
        ("delegate", {}, "no tool called delegate"),
    ],
)
def test_a_bad_call_is_an_error_result(name, given, cause):
    result = use(Workspace(), name, **given)
    assert result["is_error"] and cause in result["content"]


def test_the_new_test_fails_until_both_layers_are_in():
    workspace, failing = Workspace(4), []
    for change in map(workspace.codebase.change, ("tests", "back-end", "front-end")):
        use(workspace, "edit_file", path=change.path, old=change.old, new=change.new)
        failing.append(len(workspace.failing_tests()))
    assert failing == [1, 1, 0]
