"""The sentences that both clients say."""
