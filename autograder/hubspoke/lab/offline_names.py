"""The names that lessons take from the offline model. `lazy_loader` reaches only inside a package."""

from hubspoke.offline.api.faults import Fault
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.scenario import Scenario

__all__ = ["HUB_MODEL", "SPOKE_MODEL", "Fault", "Scenario"]
