from .checks.assistance import hint as hint
from .checks.assistance import reveal as reveal
from .checks.notebook.bring_in import bring_in as bring_in
from .checks.notebook.carry import carry_over as carry_over
from .checks.notebook.check import check as check
from .checks.notebook.check import last_trace as last_trace
from .checks.notebook.so_far import try_capstone_checks as try_capstone_checks
from .course.course_map import course_map as course_map
from .course.errors import CheckFailed as CheckFailed
from .course.errors import NotStarted as NotStarted
from .curriculum.lesson_10_diagnosis.judges import check_case as check_case
from .lab.client import connect as connect
from .lab.client import connect_async as connect_async
from .lab.report import Report as Report
from .lab.report import Section as Section
from .takeaway.notebook import download_work as download_work
from .takeaway.notebook import restore_work as restore_work

__all__: list[str]
