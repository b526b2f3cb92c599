"""Everything secret or authoritative: the fleets, the referee and the record."""
