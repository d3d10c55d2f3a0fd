from hubspoke.course import source
from hubspoke.course.outline import CAPSTONE


def worked_script():
    """The worked capstone, as a learner would paste it into a file."""
    return "\n\n\n".join(cell.worked for cell in source.cells(CAPSTONE) if cell.in_reference) + "\n"
