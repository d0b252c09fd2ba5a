"""What `help` shows at the table."""

HELP = """\
66644 fh                  the dice and a row; the column is picked for you
55553 5s 12               with a column of your own
66644                     dice alone list what fits, and one key picks
fh  or  4k =27            no dice: only the score is checked
zero y  or  zero 1s 3     a zero
23456 ls 4 zero y 7       take ls 4, which holds a zero; the zero moves to y 7
66421 66+522 66+543 ss    every roll, if you like; held dice go before the +
borrow 44444 y            a fourth roll; borrow twice for a fifth
borrow, mcguffin, jinx    alone, as they happen; cancel forgets them
forfeit y, miss, veto     caught rolling; a missed extra round; start over

Rows: 1s 2s 3s 4s 5s 6s 3k 4k fh ss (small) sp (split) ls (large) y c (chance)

undo, redo                take back a step, or put it back
move 3k  or  caught y     the latest turn goes elsewhere, or is a forfeit
borrowed                  the latest turn had a borrowed roll
fix Ann fh 3 66644 3k     retype the turn that wrote Ann's Full House 3
insert 12 Ben 12345 ls    add Ben's round 12, which nobody typed
?  or  ? 66421, review    ask the coach
more, show, log, recap    what didn't fit; all sheets; all turns; the story
export game.pdf, rules    also .xls, .xlsx and .csv; the rules in force
quit                      every entry is saved already"""
