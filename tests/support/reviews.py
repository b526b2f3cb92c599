"""A made-up review, for the fake server to give."""

GRADES = ("best", "sound", "best", "weak", "sound", "best", "wasted", "sound")
WINNING = (0.5, 0.56, 0.54, 0.7, 0.52, 0.3, 0.22, 0.45)
GRAPH = (*WINNING, 1)
TURNING_POINT = 4
MISTAKES = (3, 6)
COSTS = {"best": 0, "sound": 0.05, "weak": 0.18, "wasted": 0.3}


def review_of(shots):
    """For a game of eight shots. Turns 4 and 7, counted from 1, are the mistakes."""
    moves = [
        {"turn": turn, "by": turn % 2, "grade": grade, "note": f"E5 was likelier than {cell}."}
        | {"mistake": turn in MISTAKES, "next_mistake": 6 if 3 <= turn < 6 else 3}
        | {"swing": round((GRAPH[turn + 1] - GRAPH[turn]) * (-1 if turn % 2 else 1), 4)}
        | {"best": [{"cell": "E5", "chance": 0.3}], "cost": COSTS[grade]}
        for turn, (cell, grade) in enumerate(zip(shots, GRADES, strict=True))
    ]
    ada = {
        "skill": 0.81,
        "luck": 1.5,
        "hits": 3,
        "expected": 1.5,
        "verdict": "Good aim, good luck",
    }
    lin = {"skill": 0.64, "luck": -0.4, "hits": 2, "expected": 2.4, "verdict": "Loose aim"}
    return {
        "shots": [
            {"turn": turn, "cell": cell, "chance": 0.12, "best": "E5", "best_chance": 0.3}
            for turn, cell in enumerate(shots)
        ],
        "heat": [[(cell // 10 + cell % 10) / 60 for cell in range(100)] for _ in shots],
        "summary": [["You found the Destroyer at once."], ["Lin left a wounded ship afloat."]],
        "winning": WINNING,
        "graph": GRAPH,
        "moves": moves,
        "accuracy": [
            {**ada, "shots": 4, "best": 2, "sound": 1, "weak": 0, "wasted": 1, "worst": 6},
            {**lin, "shots": 4, "best": 1, "sound": 2, "weak": 1, "wasted": 0, "worst": 3},
        ],
        "by_cost": sorted(range(len(moves)), key=lambda turn: -moves[turn]["cost"]),
        "mistakes": MISTAKES,
        "turning_point": TURNING_POINT,
        "opens_at": 6,
        "placing": "Your fleet was easy to find.",
    }
