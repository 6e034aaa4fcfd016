"""Everything that can happen. A cause comes first, and its consequences follow it.

Talents and the other tracks change only with a `TrackChanged`. SPs enter play only with a
`TroopsRaised` and leave it only with a `TroopsLost`. Control changes only with a `ControlChanged`.
"""

from rules.core.events import event_types
from rules.peloponnesian.model.events.aftermath import *  # noqa: F403
from rules.peloponnesian.model.events.changes import *  # noqa: F403
from rules.peloponnesian.model.events.combat import *  # noqa: F403
from rules.peloponnesian.model.events.operations import *  # noqa: F403

EVENT_TYPES = event_types(__name__)
