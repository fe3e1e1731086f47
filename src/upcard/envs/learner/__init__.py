"""Judgement and Pot for one learner among built-in opponents, as Gymnasium environments."""
