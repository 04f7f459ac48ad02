"""What plain mode teaches: help for each step, and a guided game's first three weeks."""

from conflict_tui.conflict2026.rules.steps import Step

COMMANDS = """These work at every prompt:
s: both sides' status. v: the victory paths. b: buildings. r: relations and arenas.
p: this week's paper, or p 3 for week 3's. e: the week's events, or e 3 for week 3's.
rules, then any words: look something up. ?: this help.
q: save and quit. resign: give up the game."""

HELP = {
    Step.BID: "Type a number to bid that much Budget. Both bids are spent. The higher picks first "
    "in the draft, acts first and last, and wins a tied victory check.\n"
    "a: the advisor's bid, which n then confirms. u: take it back.",
    Step.DRAFT: "Type a specialist's number or name to hire them for good.\n"
    "a: the advisor's pick, which n then confirms. u: take it back.",
    Step.ASSIGN: "A specialist in a building makes it produce from next week. One in reserve can "
    "lead an action that needs their kind. Type a move's number to make it.\n"
    "n: confirm. a: the advisor's assignment. u: undo. l: list the moves again.",
    Step.PLAN: "Type an action's number or name to add it; a target may follow, as in 8 natanz. "
    "An action keeps its number all game.\n"
    "n: submit the plan. a: the advisor's plan. u: undo. plan: read it back. l: list the actions.\n"
    "all: the actions that you cannot take, and why. i 8: all about action 8.\n"
    "remove 2: drop the second order. move 3 1: put the third order first. clear: start again.\n"
    "last: as much of last week's plan as is possible now.",
}
READING = "Press Enter, or type n, to go on."

LESSONS = {
    (1, Step.NEWS): "You win by driving one of the enemy's indexes down to a goal before they do "
    "it to you. Type v to hear the paths. The first three weeks are guided; type skip to end that.",
    (1, Step.BID): "Each week starts with a secret bid for the initiative. Budget also pays for "
    "buildings, so bid only if you want the first pick. When in doubt, type a for advice, then n.",
    (1, Step.DRAFT): "Specialists are scarce, and a building produces nothing without one. Take "
    "one who makes a resource that your plans will need.",
    (1, Step.ASSIGN): "A specialist with just one possible post has been moved into it. Type n to "
    "accept that.",
    (1, Step.PLAN): "Choose up to five actions, and type n to submit them. Try a strike: you will "
    "hear each target's chance and damage before you choose. Unspent resources are kept.",
    (1, Step.RESULTS): "Each action rolled against its chance, and a hit then rolled its severity.",
    (1, Step.VICTORY): "Indexes never mend by themselves, so every point counts. Damage wins "
    "only if it falls on one path: choose one and keep to it.",
    (2, Step.BID): "Type s to hear both sides' stock. The enemy cannot bid Budget that they lack.",
    (2, Step.PLAN): "Your starting stock will not last. Invest adds a slot to a building, and a "
    "Trade Agreement brings quick Budget. Type b to hear what each building gives.",
    (2, Step.SIDE_RESULTS): "Side actors act when a plan names them, and sometimes unasked. "
    "Type r to hear your relations, and the rewards for controlling their arenas.",
    (2, Step.CRISIS): "Risky actions and high escalation make a crisis likelier, and it tends to "
    "fall on the side that took the risks.",
    (3, Step.ASSIGN): "The big actions that win wars each need a specialist in reserve. On the "
    "week that you can afford one, take that specialist out of their building.",
    (3, Step.PLAN): "Type all to hear the actions that you cannot take yet, and what each lacks. "
    "Save toward the one for your path, and repair whichever index the enemy is working on.",
    (3, Step.VICTORY): "That ends the guided weeks, and the war goes on. You will be warned "
    "whenever the enemy could win within the week. Type ? for help at any prompt.",
}
