"""Statements that something gets, gains or can't do something, and for how long."""

from dataclasses import replace
from typing import Any

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.grammar.build import (
    DIGIMON,
    THIS,
    all_of,
    conjuncts,
    seq,
    with_duration,
    zone_of,
)
from deckwright.games.digimon.effects.grammar.numbers import scaled
from deckwright.games.digimon.effects.grammar.parser import form, forms, listed, words
from deckwright.games.digimon.effects.grammar.pending import IT, Lasting

D = t.Deed
Modifiers = tuple[t.Modifier, ...]
AND = ",? and|,"

words(
    "duration",
    {
        "for (this)? turn|this turn|until end of (this)? turn|during this turn": t.Duration.TURN,
        "(until|through) end of (your? opponent's|their) next? turn": t.Duration.OPPONENTS_TURN,
        "until (your? opponent's|their) next? turn ends": t.Duration.OPPONENTS_TURN,
        "until end of your next? turn|until your turn ends": t.Duration.YOUR_TURN,
        "for (this|that)? attack": t.Duration.ATTACK,
        "for (this|that)? battle": t.Duration.BATTLE,
    },
)

form("gift", "{SIGNED} dp", lambda amount: (t.ChangeDP(amount),))
form("gift", "{keyword}", lambda keyword: (keyword,))
form("gift", '" {granted} .? "')
form("gifts", f"{{gift}} (({AND})? {{gifts}})?", lambda first, rest: first + (rest or ()))


@forms("granted", "{tagged_ability}", "{bare_ability}")
def _granted(abilities: tuple[t.Ability, ...]) -> Modifiers:
    modifiers: list[t.Modifier] = []
    for ability in abilities:
        plain = isinstance(ability, t.Static) and ability == t.Static(THIS, ability.modifiers)
        modifiers += ability.modifiers if plain and isinstance(ability, t.Static) else [t.WithAbility(ability)]
    return tuple(modifiers)


def _forbid(*deeds: t.Deed, **details: Any) -> Modifiers:
    return tuple(t.Forbid(deed, **details) for deed in deeds)


def _without_owner(test: t.Filter | None) -> t.Filter | None:
    """An attacker or blocker is always an opposing Digimon, so those words add nothing."""
    return all_of(*(part for part in conjuncts(test) if not isinstance(part, t.OwnedBy) and part != DIGIMON))


_RETURNS = {t.Zone.HAND: D.RETURN_TO_HAND, t.Zone.DECK: D.RETURN_TO_DECK}
words(
    "deed",
    {
        "attack": _forbid(D.ATTACK),
        "attack a? players": _forbid(D.ATTACK_PLAYERS),
        "block": _forbid(D.BLOCK),
        "be attacked": _forbid(D.BE_ATTACKED),
        "be? (suspend|suspended)": _forbid(D.SUSPEND),
        "be? (unsuspend|unsuspended)": _forbid(D.UNSUSPEND),
        "digivolve": _forbid(D.DIGIVOLVE),
        "be? deleted": _forbid(D.BE_DELETED),
        "be affected": _forbid(D.BE_AFFECTED),
        "have (its|their) dp reduced": _forbid(D.LOSE_DP),
        "be? de-digivolved": _forbid(D.BE_DE_DIGIVOLVED),
    },
)
form("deed", "attack {party}", lambda other: _forbid(D.ATTACK_DIGIMON, other=_without_owner(other)))
form("deed", "be blocked (by {party})?", lambda other: _forbid(D.BE_BLOCKED, other=_without_owner(other)))
form("deed", "be? returned to {returned_to}", lambda zones: _forbid(*(_RETURNS[zone] for zone in zones)))
form("deed", "activate (its|their)? {timings} effects", lambda timings: (t.Silence(timings),))
form("deed", "digivolve into {party}", lambda card: _forbid(D.DIGIVOLVE, other=card))
form("deeds", "{deed} ((,? or|,|nor) {deeds})?", lambda first, rest: first + (rest or ()))


def _by(modifiers: Modifiers, cause: t.Cause | None) -> Modifiers | None:
    forbidden = tuple(replace(each, cause=cause) for each in modifiers if isinstance(each, t.Forbid))
    return modifiers if cause is None else forbidden if len(forbidden) == len(modifiers) else None


form("denied", "{deeds} {cause}?", _by)
form(
    "denied",
    "{deeds} {cause} or {cause}",
    lambda deeds, *causes: tuple(each for cause in causes for each in _by(deeds, cause) or ()) or None,
)

form("quality", "further? (get|gain) {gifts}")
form("quality", "can't {denied}")
form("quality", "(isn't affected|is unaffected) by {effects}", lambda cause: _forbid(D.BE_AFFECTED, cause=cause))
form("quality", "don't unsuspend", lambda: _forbid(D.UNSUSPEND, cause=t.Cause(t.Means.UNSUSPEND_PHASE)))
form("quality", "is unblockable", lambda: _forbid(D.BE_BLOCKED))
form("quality", "may only digivolve into {party}", lambda card: _forbid(D.DIGIVOLVE, other=t.Except(card)))
form("quality", "is also treated as {color}", lambda color: (t.TreatAs(colors=(color.color,)),))
form("quality", "is also treated as a? {INT} dp digimon", lambda dp: (t.TreatAs(digimon_dp=dp),))
form("quality", "is also treated as a? digimon with {INT} dp", lambda dp: (t.TreatAs(digimon_dp=dp),))
form("quality", "gain {names} trait", lambda traits: (t.TreatAs(traits=traits),))
form(
    "quality",
    "don't activate {timings} effects (on|of) any? {noun} it checks",
    lambda timings, card: _forbid(D.CHECK_EFFECTS, other=card.filter) if timings == (t.Timing.SECURITY,) else None,
)


@forms("quality", "may also? attack {party}")
def _attack_unsuspended(defender: t.Filter) -> Modifiers | None:
    unsuspended = t.Except(t.InStatus(t.Status.SUSPENDED))
    if unsuspended not in conjuncts(defender):
        return None
    return (
        t.AttackUnsuspended(_without_owner(all_of(*(each for each in conjuncts(defender) if each != unsuspended)))),
    )


def timed(effect: t.Effect | None, duration: t.Duration | None) -> t.Effect | None:
    return with_duration(effect, duration) if effect and duration else effect


def _lasting(modifiers: Modifiers, early: t.Duration | None, each: t.Scaled | None, late: t.Duration | None) -> Any:
    effect = Lasting(IT, modifiers)
    return timed(scaled(effect, each) if each else effect, early or late)


form("predicate", "{quality} {duration}? {for_each}? {duration}?", _lasting)
form(
    "predicate",
    'gain following effect {duration} : " {granted} .? "',
    lambda duration, gift: t.Apply(IT, gift, duration),
)

_SKIPS_UNSUSPEND = _forbid(D.UNSUSPEND, cause=t.Cause(t.Means.UNSUSPEND_PHASE))
words(
    "next_unsuspend",
    {"(during|in) (your opponent's|their|its owner's) next unsuspend phase": t.Duration.OPPONENTS_TURN},
)
form("predicate", "(don't|can't) unsuspend {next_unsuspend}", lambda duration: t.Apply(IT, _SKIPS_UNSUSPEND, duration))
form(
    "clause",
    "{next_unsuspend} , none of {permanents} may unsuspend",
    lambda duration, target: t.Apply(target, _SKIPS_UNSUSPEND, duration),
)

form("predicates", f"{{predicate}} (({AND}) {{predicates}})?", lambda first, rest: (first, *(rest or ())))
form("predicates", "may {predicates}", lambda effects: (t.May(_merged(effects)),))


def _merged(effects: tuple[t.Effect, ...]) -> t.Effect:
    """Neighbouring qualities become one `Apply`, and a duration also covers those before it that have none."""
    steps: list[Any] = []
    for effect in reversed(effects):
        if isinstance(effect, Lasting) and steps and isinstance(steps[-1], Lasting | t.Apply):
            steps[-1] = replace(steps[-1], modifiers=effect.modifiers + steps[-1].modifiers)
        else:
            steps.append(effect)
    return seq(*reversed(steps))


def said_of(subject: t.Target | t.Player, effect: Any) -> Any:
    """The predicates with their subject. Only the first names it: the others say "it"."""
    if isinstance(effect, t.Seq):
        rest = [said_of(subject, step) if subject in (THIS, t.ThisCard()) else step for step in effect.steps[1:]]
        return seq(said_of(subject, effect.steps[0]), *rest)
    if isinstance(effect, t.May | t.Later):
        return replace(effect, effect=said_of(subject, effect.effect))
    return replace(effect, target=THIS if subject == t.ThisCard() else subject)


form("subject", "{permanents} all?")
form("subject", "they", lambda: IT)
form("clause", "{subject} {predicates}", lambda subject, effects: said_of(subject, _merged(effects)))
form("verb", "have {subject} {predicates}", lambda subject, effects: said_of(subject, _merged(effects)))
form("verb", "give {subject} {gifts} {duration}? {for_each}? {duration}?", lambda who, *rest: _given(who, *rest))
form(
    "verb",
    "give {gifts} to {subject} {duration}? {for_each}? {duration}?",
    lambda gifts, who, *rest: _given(who, gifts, *rest),
)
form("clause", "to {subject} , give {gifts} {duration}? {for_each}? {duration}?", lambda who, *rest: _given(who, *rest))
form("verb", "make {subject} unblockable", lambda who: Lasting(who, _forbid(D.BE_BLOCKED)))


def _given(subject: t.Target, *rest: Any) -> Any:
    effect = _lasting(*rest)
    return effect and said_of(subject, effect)


form("clause", "none of {permanents} may {denied}", Lasting)
form(
    "clause",
    "neither player's digimon may {denied}",
    lambda denied: Lasting(zone_of(t.Player.ANY, t.Zone.BATTLE, DIGIMON), denied),
)
form(
    "clause",
    "{host_of} attack target can't (change|be (switched|changed))",
    lambda host: Lasting(host.host, _forbid(D.SWITCH_TARGET)),
)
form(
    "clause",
    "{effects} don't affect {permanents}",
    lambda cause, target: Lasting(target, _forbid(D.BE_AFFECTED, cause=cause)),
)
form("verb", "change (original|base) dp of {permanents} to {INT}", lambda target, dp: Lasting(target, (t.SetDP(dp),)))
form(
    "verb",
    "add {number} to {permanents}",
    lambda number, target: (
        Lasting(target, (t.ChangeDP(number),)) if getattr(number, "stat", None) == t.Stat.DP else None
    ),
)

# "Their effects can't delete it or reduce its DP": each harm gives its victim and what is forbidden.
form("harm", "delete {permanents}", lambda target: (target, _forbid(D.BE_DELETED)))
form("harm", "reduce ({host_of} dp|dp of {host})", lambda a, b: ((a or b).host, _forbid(D.LOSE_DP)))
form(
    "harm",
    "return {permanents} to {returned_to}",
    lambda target, zones: (target, _forbid(*(_RETURNS[zone] for zone in zones))),
)
form(
    "harm",
    "trash (any of)? {host_of} top? stacked cards",
    lambda host: (host.host, _forbid(D.LOSE_SOURCES, D.BE_DE_DIGIVOLVED)),
)
form(
    "harm",
    "trash {noun} in {host_of} digivolution cards",
    lambda cards, host: (host.host, _forbid(D.LOSE_SOURCES, other=cards.filter)),
)
listed("harms", "harm", ",? or|,")


@forms("clause", "{effects} can't {harms}")
def _protected(cause: t.Cause, harms: tuple[tuple[t.Target, Modifiers], ...]) -> t.Effect | None:
    if any(victim not in (IT, replace(IT, permanent=True), harms[0][0]) for victim, _ in harms):
        return None
    return Lasting(harms[0][0], _by(tuple(each for _, modifiers in harms for each in modifiers), cause) or ())


form("player_deed", "play {party} {cause}?", lambda card, cause: _forbid(D.PLAY, other=card, cause=cause))
form("player_deed", "use {party}", lambda card: _forbid(D.USE, other=card))
form("player_deed", "gain memory {cause}?", lambda cause: _forbid(D.GAIN_MEMORY, cause=cause))
words(
    "player_deed",
    {
        "reduce play costs": _forbid(D.REDUCE_PLAY_COST),
        "reduce digivolution costs": _forbid(D.REDUCE_DIGIVOLVE_COST),
        "ignore digivolution requirements": _forbid(D.IGNORE_REQUIREMENTS),
    },
)
form("clause", "{player} can't {player_deed}", Lasting)
form(
    "clause",
    "cards can't be added to security by {owner} effects",
    lambda owner: Lasting(owner, _forbid(D.ADD_SECURITY)),
)
form(
    "clause",
    "{effects} can't play {party}",
    lambda cause, card: Lasting(t.Player.ANY, _forbid(D.PLAY, other=card, cause=cause)),
)
form(
    "clause",
    "(all of)? {owner} security digimon get {SIGNED} dp",
    lambda owner, dp: Lasting(owner, (t.SecurityDP(dp),)),
)

_DELETION = "(dp|dp-based) deletion effect's maximums"
form("clause", f"add {{INT}} to this digimon's {_DELETION}", lambda dp: Lasting(THIS, (t.RaiseDeletionLimit(dp),)))
form(
    "clause",
    "add {INT} to maximum dp you may choose with dp-based deletion effects",
    lambda dp: Lasting(t.Player.YOU, (t.RaiseDeletionLimit(dp),)),
)


@forms("clause", "all of {owner} digimon and security digimon get {SIGNED} dp")
def _with_security_digimon(owner: t.Player, dp: int) -> t.Effect:
    return seq(Lasting(zone_of(owner, t.Zone.BATTLE, DIGIMON), (t.ChangeDP(dp),)), Lasting(owner, (t.SecurityDP(dp),)))
