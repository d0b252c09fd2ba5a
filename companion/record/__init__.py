"""The turn notation, the game record, and the folder where games are kept.

A record is read in three steps. `parser` sorts its lines into a `header` and a `journal`, which settles undos and
corrections. `rule_changes` carries each line over to the present house rules. `reader` puts it to the referee.
`writer` adds lines, and `store` saves them.
"""
