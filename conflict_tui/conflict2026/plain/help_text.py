"""What `?` says at each step of plain mode."""

from conflict_tui.conflict2026.rules.steps import Step

COMMANDS = """These work at every prompt:
w: your war plan, and the enemy's. path 2: mark your second path as your own.
s: both sides' status. v: the victory paths. b: buildings. r: relations and arenas.
f: what each side could launch, and what could foil it. c: both councils. d: the deal.
p: this week's paper, or p 3 for week 3's. e: the week's events, or e 3 for week 3's.
? and a word: what it means. rules and any words: the rules on them. ?: this help.
brisk: change the pace. q: save and quit. resign: give up the game."""

HELP = {
    Step.BID: "Type a number to bid that much {budget}. Both bids are spent. The higher picks "
    "first in the draft, acts first, and wins a tied victory check.\n"
    "a: the advisor's bid, which n then confirms. u: take it back.",
    Step.DRAFT: "Type a specialist's number or name to hire them for good. A veteran changes a "
    "rule while they sit in your council.\n"
    "a: the advisor's pick, which n then confirms. u: take it back.",
    Step.ASSIGN: "A specialist in a building makes it produce from next week. One in reserve can "
    "lead a package. Type a move's number or its words.\n"
    "n: confirm. a: the advisor's assignment. u: undo. l: list the moves again.",
    Step.PLAN: "Type an action's number or name to add it; a target may follow, as in 8 natanz. "
    "An action keeps its number all game.\n"
    "n: submit the plan. a: the advisor's plan. u: undo. plan: read it back. l: list the actions.\n"
    "all: the actions that you cannot take, and why. i 8: all about action 8.\n"
    "remove 2: drop the second order. move 3 1: put the third order first. clear: start again.\n"
    "foil 1: put the first order that could foil a package at the front of the plan.\n"
    "step: add the war plan's open step. why: where each order's chance comes from.\n"
    "last: as much of last week's plan as is possible now.",
}
READING = "Press Enter, or type n, to go on."
