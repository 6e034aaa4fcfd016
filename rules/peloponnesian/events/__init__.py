"""Everything that can happen. A cause comes first, and its consequences follow it.

Talents and the other tracks change only with a `TrackChanged`. SPs enter play only with a
`TroopsRaised` and leave it only with a `TroopsLost`. Control changes only with a `ControlChanged`.
"""

from rules.peloponnesian.events.aftermath import BellicosityAdjusted, FeudEnded, HelotsRose, HelotsSubdued, LossCounted, NorthJoined, NorthLeft, NorthRolled, RavagesCleared, RebellionEnded, RevenueCollected, RevoltRolled, Revolted, SpreadRolled, Surrendered
from rules.peloponnesian.events.combat import BattleFought, HomeRolled, HostagesFreed, HostagesTaken, LotDrawn, NullBattle, SiegeLaid, SiegeLifted, SiegeResolved, TroopsReturned
from rules.peloponnesian.events.ledger import ControlChanged, GuardBroken, Ravaged, SentHome, TrackChanged, TroopsLost, TroopsRaised
from rules.peloponnesian.events.operations import Activated, AuguriesTaken, FeudDeclared, InterceptionDeclined, InterceptionTried, LeaderDrawn, LeaderStationed, Moved, OperationBegan, OperationEnded, Passed, RebellionIncited, RouteChosen, RouteCut, Skirmished, Stranded, Summoned, TurnOrderSet

__all__ = ['Activated', 'AuguriesTaken', 'BattleFought', 'BellicosityAdjusted', 'ControlChanged', 'FeudDeclared', 'FeudEnded', 'GuardBroken', 'HelotsRose', 'HelotsSubdued', 'HomeRolled', 'HostagesFreed', 'HostagesTaken', 'InterceptionDeclined', 'InterceptionTried', 'LeaderDrawn','LeaderStationed', 'LossCounted', 'LotDrawn', 'Moved', 'NorthJoined', 'NorthLeft', 'NorthRolled', 'NullBattle', 'OperationBegan', 'OperationEnded', 'Passed', 'Ravaged', 'RavagesCleared', 'RebellionEnded', 'RebellionIncited', 'RevenueCollected', 'RevoltRolled', 'Revolted', 'RouteChosen', 'RouteCut', 'SentHome', 'SiegeLaid', 'SiegeLifted', 'SiegeResolved', 'Skirmished', 'SpreadRolled', 'Stranded', 'Summoned', 'Surrendered', 'TrackChanged', 'TroopsLost', 'TroopsRaised', 'TroopsReturned', 'TurnOrderSet']
