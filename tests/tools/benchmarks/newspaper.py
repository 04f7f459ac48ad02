"""Repeated headlines over many twenty-week games, and the time that an edition takes."""

import time

from conflict_tui.conflict2026.text.placeholders import fill
from tests.tools.news_games import editions, play
from tests.tools.positions import stock

GAMES = {"random": 200, "normal": 100}


def main():
    scenario = stock()
    tails = tuple(
        fill(each, {"headline": "_"})[1:] for each in scenario.phrases["paper"]["variation"]
    )
    for level, games in GAMES.items():
        printed = repeated = varied = papers = seconds = 0
        for seed in range(1000, 1000 + games):
            events = play(scenario, seed, level)
            began = time.process_time()
            issues = editions(scenario, events)
            seconds += time.process_time() - began
            headlines = [story.headline for paper in issues for story in paper.stories]
            papers += len(issues)
            printed += len(headlines)
            repeated += len(headlines) - len(set(headlines))
            varied += sum(headline.endswith(tails) for headline in headlines)
        print(
            f"{games} games of {level}: {repeated} of {printed} headlines repeated; "
            f"{varied} needed a stock variation; {1000 * seconds / papers:.1f} ms an edition"
        )


if __name__ == "__main__":
    main()
