"""What players type."""

import pytest

from rules.core import Refusal
from rules.peloponnesian.model.state import Hostages
from tests.rules.peloponnesian.theatre import CORINTH, THEBES_3P, Theatre

AIMED = "objective megara"
HALTED = f"{AIMED}; leader ismenias"
MARCHING = f"{HALTED}; take all; march"


def after(plan, scenario=CORINTH):
    t = Theatre(scenario, opening=True).step()
    return t.do(plan) if plan else t


@pytest.mark.parametrize(
    ("plan", "typed", "action"),
    [
        ("", "Objective  SYCION", "objective sicyon"),
        ("", "obj cape taen", "objective cape_taenarum"),
        ("", "attack Epidaurus", "objective epidaurus"),
        ("", "epidaurus limera", "objective epidaurus_limera"),
        ("", "Pass.", "pass"),
        ("", "march on Tegea", "objective tegea"),
        (AIMED, "ism", "leader ismenias"),
        (HALTED, "take 2aH", "take 2 allied-hoplites"),
        (HALTED, "take 1 H (Allied)", "take 1 allied-hoplites"),
        (HALTED, "take allied cavalry", "take 2 allied-cavalry"),
        (HALTED, "take 2 hoplites", "take 2 allied-hoplites"),
        (HALTED, "take everything", "take all"),
        (HALTED, "gather at Athens", "gather athens"),
        (HALTED, "march on megara", "march"),
        (f"{HALTED}; gather athens", "take 1 Athenian hoplite", "take 1 hoplites"),
        (MARCHING, "yes", "intercept all"),
        (MARCHING, "no", "decline"),
        (MARCHING, "intercept megara", "intercept megara epidaurus"),
        (MARCHING, "intercept in Megara from Megara", "intercept megara megara"),
    ],
)
def test_names_and_verbs_are_forgiving(plan, typed, action):
    t = after(plan)
    assert str(t.game.parse(t.war, typed)) == action


@pytest.mark.parametrize(
    ("plan", "typed", "reason"),
    [
        ("", "objective Korinth", "Did you mean Corinth?"),
        ("", "objective cape", "could be Cape Taenarum or Cape Scyllaeum"),
        ("", "objective aegina", "only carries sea routes"),
        ("", "pa", "could be"),
        (HALTED, "gather", "Name the space. You can say “take all”"),
        ("", "take all", "begins with its objective. You can say “objective SPACE” or “pass”."),
        ("", "summon conon", "only after Agesilaus"),
        ("", "xyzzy", "You can say “objective SPACE” or “pass”."),
        ("", "", "Give one action."),
        (AIMED, "leader cylon", "has not been drawn this turn. You can say “leader ismenias”."),
        (AIMED, "leader lysander", "does not serve the Alliance"),
        (HALTED, "take 3aH", "Thebes has 2 allied hoplites to take"),
        (HALTED, "take 0aH", "1 or more"),
        (HALTED, "take -1 aH", "1 or more"),
        (HALTED, "take 1aH 1aC", "one kind of troops at a time"),
        (HALTED, "gather tanagra", "no troops waiting in Tanagra"),
        (HALTED, "gather argos", "A leader alone cannot cross enemy ground"),
        (HALTED, "march sparta", "The objective is Megara"),
        (HALTED, "incite", "Megara holds enemy troops"),
        (MARCHING, "intercept elis", "no chance left to intercept in Elis"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(plan, typed, reason):
    t = after(plan)
    before = t.game.dump(t.war)
    with pytest.raises(Refusal) as refusal:
        t.game.parse(t.war, typed)
    assert reason in str(refusal.value)
    assert t.game.dump(t.war) == before


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("objective sparta", "in the Peloponnese, which Athens may not enter"),
        ("objective larisa", "neutral"),
        ("objective tanagra", "Thebes or its neighbours while it holds your hostages"),
        ("attack delphi", "turning on Sparta, which does not hold Delphi"),
    ],
)
def test_a_barred_objective_is_explained(typed, reason):
    t = after("", THEBES_3P)
    t.war.hostages = (Hostages("thebes", "athens", 1),)
    with pytest.raises(Refusal, match=reason):
        t.game.parse(t.war, typed)
