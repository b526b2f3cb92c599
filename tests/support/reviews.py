"""A made-up review, for the fake server to give."""

GRADES = ("best", "sound", "best", "weak", "sound", "best", "wasted", "sound")
WINNING = (0.5, 0.56, 0.54, 0.7, 0.52, 0.3, 0.22, 0.45)
TURNING_POINT = 4


def review_of(shots):
    """For a game of eight shots. Turns 4 and 7, counted from 1, are the mistakes."""
    moves = [
        {"turn": turn, "by": turn % 2, "grade": grade, "note": f"E5 was likelier than {cell}."}
        | {"mistake": grade in ("weak", "wasted")}
        for turn, (cell, grade) in enumerate(zip(shots, GRADES, strict=True))
    ]
    ada = {
        "skill": 0.81,
        "luck": 1.5,
        "hits": 3,
        "expected": 1.5,
        "verdict": "Sound aim, good luck",
    }
    lin = {"skill": 0.64, "luck": -0.4, "hits": 2, "expected": 2.4, "verdict": "Loose aim"}
    return {
        "shots": [
            {"turn": turn, "cell": cell, "chance": 0.12, "best": "E5", "best_chance": 0.3}
            for turn, cell in enumerate(shots)
        ],
        "heat": [[(cell // 10 + cell % 10) / 60 for cell in range(100)] for _ in shots],
        "summary": [["Ada found the Destroyer at once."], ["Lin left a wounded ship afloat."]],
        "winning": WINNING,
        "moves": moves,
        "accuracy": [
            {**ada, "best": 2, "sound": 1, "wasted": 1},
            {**lin, "best": 1, "sound": 2, "weak": 1},
        ],
        "turning_point": TURNING_POINT,
    }
