"""Hierarchical inference without sampling: from each person's likelihood curve to the group.

People are independent given the group's parameters, and each bears on them only through one curve.
`terms.infer` is the way in. docs/group.md has the mathematics.
"""
