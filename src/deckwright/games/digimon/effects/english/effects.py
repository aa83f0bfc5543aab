"""Words for effects and modifiers."""

from deckwright.games.digimon.effects import tree as t
from deckwright.games.digimon.effects.english.phrases import (
    DURATIONS,
    ENDS,
    TIMINGS,
    WHO,
    WHOSE,
    ZONES,
    cards,
    joined,
    only,
    say,
    say_all,
    says,
    signed,
)
from deckwright.games.digimon.effects.english.things import party


def _grouped(effect: t.Effect) -> str:
    """Brackets show how far a condition, a choice or a cost reaches."""
    return f"[{say(effect)}]" if isinstance(effect, t.Seq | t.If | t.Pay) else say(effect)


def statement(target: t.Target | t.Player, modifiers: tuple[t.Modifier, ...]) -> str:
    if isinstance(target, t.Player) and isinstance(modifiers[0], t.SecurityDP):
        return f"{WHOSE[target]} Security Digimon {say_all(modifiers)}"
    several = isinstance(target, t.Several) or getattr(target, "count", None) not in (None, 1)
    return f"{only(several, 'each of ')}{say(target)} {say_all(modifiers)}"


def _timings(timings: tuple[t.Timing, ...]) -> str:
    return joined((f"“{TIMINGS[timing]}”" for timing in timings), "or")


says(t.Seq, lambda node: "; next, ".join(map(say, node.steps)) or "nothing")
says(
    t.If,
    lambda node: (
        f"provided {say(node.condition)}, {_grouped(node.then)}"
        + (f", or else {_grouped(node.otherwise)}" if node.otherwise else "")
    ),
)
says(
    t.May,
    lambda node: (
        f"{'optionally' if node.player == t.Player.YOU else 'if the opponent wishes,'} {_grouped(node.effect)}"
    ),
)
says(t.Pay, lambda node: f"optionally pay ({say(node.cost)}) to get: {_grouped(node.then)}")
says(t.Modes, lambda node: "either " + ", or ".join(map(_grouped, node.options)))
says(t.Repeat, lambda node: f"repeat ({say(node.times)} times): {_grouped(node.effect)}")
says(t.Choose, lambda node: f"pick {say(node.target)} (#{node.slot})")
says(t.ForEach, lambda node: f"taking {say(node.target)} in turn (#{node.slot}), {_grouped(node.effect)}")
says(t.Remember, lambda node: f"{_grouped(node.effect)} (#{node.slot})")
says(t.Later, lambda node: f"later, {TIMINGS[node.timing]}, {_grouped(node.effect)}")
says(t.AfterBattle, lambda node: f"once the battle is over, {_grouped(node.effect)}")


def _run_ability(node: t.RunAbility) -> str:
    which = "every" if node.every else "the" if node.target == t.ThisCard() else "one"
    return f"carry out {which} {_timings(node.timings)} effect of {say(node.target)}"


says(t.RunAbility, _run_ability)


def _move(node: t.Move) -> str:
    end = f"the {ENDS[node.end]} of " if node.end else ""
    zone = f"the {ZONES[node.to]}" + (f" {say(node.host)}" if node.host else "")
    facing = only(node.face_up is not None, ", face up" if node.face_up else ", face down")
    return f"send {say(node.target)} to {end}{zone}{facing}"


def _price(node: t.Price) -> str:
    if node.free:
        return "for free"
    cost = "at full price" if node.fixed is None else f"for {node.fixed} memory"
    return f"at a discount of {say(node.reduction)}" if node.reduction else cost


def _play(node: t.Play) -> str:
    return (
        f"{'play or use' if node.or_use else 'play'} {say(node.target)} {say(node.price)}"
        + only(node.suspended, ", entering suspended")
        + only(node.breeding, ", into an empty breeding area")
        + only(node.no_on_play, ", skipping effects on being played")
    )


def _digivolve(node: t.Digivolve) -> str:
    waived = joined(
        (
            only(node.ignore_requirements, "requirements"),
            only(node.ignore_level, "level"),
            only(node.ignore_color, "colour"),
        )
    )
    stand_in = only(node.as_level, f", standing in for a {node.as_color.lower()} level {node.as_level} Digimon,")
    return f"digivolve {say(node.target)}{stand_in} into {say(node.into)} {say(node.price)}" + only(
        waived, f", whatever the {waived}"
    )


def _attack(node: t.Attack) -> str:
    digimon = party(node.defender) if node.defender else "a Digimon"
    aim = only(not (node.players and node.digimon), f" at {'the player' if node.players else digimon}")
    return (
        f"launch an attack by {say(node.target)}{aim}"
        + only(node.without_suspending, ", which does not suspend it")
        + only(node.unsuspended_too, ", with unsuspended Digimon as fair targets")
    )


def _token(node: t.PlayToken) -> str:
    facts = [
        "/".join(node.colors).lower(),
        f"{node.dp} DP",
        only(node.level is not None, f"level {node.level}"),
        only(node.play_cost is not None, f"cost {node.play_cost}"),
        *node.traits,
        *(f"“{say(ability)}”" for ability in node.abilities),
    ]
    side = only(node.player != t.Player.YOU, f" for {WHO[node.player]}")
    name = f"{only(node.suspended, 'suspended ')}{node.name} token{only(node.count != 1, 's')}"
    return f"create {say(node.count)} {name} ({joined(facts)}){side}"


says(
    t.Draw,
    lambda node: (
        f"draw {cards(node.count)}" if node.player == t.Player.YOU else f"{WHO[node.player]} draws {cards(node.count)}"
    ),
)
says(t.GainMemory, lambda node: f"{WHOSE[node.player]} memory {signed(node.amount)}")
says(t.SetMemory, lambda node: f"{WHOSE[node.player]} memory becomes {node.value}")
says(t.Delete, lambda node: f"delete {say(node.target)}")
says(t.Suspend, lambda node: f"suspend {say(node.target)}")
says(t.Unsuspend, lambda node: f"unsuspend {say(node.target)}")
says(t.Move, _move)
says(t.Reveal, lambda node: f"{'privately view' if node.private else 'show'} {say(node.target)}")
says(t.ShuffleSecurity, lambda node: f"{WHOSE[node.player]} security is shuffled")
says(t.Flip, lambda node: f"turn {say(node.target)} face {'up' if node.face_up else 'down'}")
says(t.Recover, lambda node: f"recover {cards(node.count)} from deck to security")
says(t.DeDigivolve, lambda node: f"de-digivolve {say(node.target)} by up to {cards(node.count)}")
says(t.Hatch, lambda _: "hatch an egg if there is room")
says(t.MoveOut, lambda node: f"bring {say(node.target)} out of breeding")
says(t.Price, _price)
says(t.Play, _play)
says(t.Use, lambda node: f"use {say(node.target)} {say(node.price)}" + only(node.any_color, ", whatever its colours"))
says(t.Digivolve, _digivolve)
says(t.DnaDigivolve, lambda node: f"DNA digivolve {say(node.materials)} into {say(node.into)} {say(node.price)}")
says(t.AppFuse, lambda node: f"app fuse {say(node.target)} into {say(node.into)}")
says(t.Link, lambda node: f"link {say(node.target)} to {say(node.host)} {say(node.price)}")
says(t.Attack, _attack)
says(t.Battle, lambda node: f"make {say(node.target)} battle {say(node.opponent)}")
says(t.Redirect, lambda node: f"turn the attack on {say(node.target) if node.target else 'the player'}")
says(t.EndAttack, lambda _: "cut the attack short")
says(t.Prevent, lambda node: "it stays" if node.target == t.EventSubject() else f"{say(node.target)} stays")
says(
    t.ReduceCost,
    lambda node: (
        f"it costs {-node.amount} more"
        if isinstance(node.amount, int) and node.amount < 0
        else f"it gets a discount of {say(node.amount)}"
    ),
)
says(
    t.DigiBurst, lambda node: f"Digi-Burst: trash {only(node.up_to, 'up to ')}{cards(node.count)} from beneath this one"
)
says(t.Delay, lambda _: "Delay: trash this card, if it was placed before this turn")
says(t.Blitz, lambda _: "Blitz: optionally attack, if the memory is on the opponent's side")
says(t.Save, lambda _: "Save: optionally send this card beneath a friendly Tamer")
says(t.MindLink, lambda node: f"Mind Link: send this Tamer beneath {say(node.target)}")
says(t.PlayToken, _token)
says(t.Apply, lambda node: f"{DURATIONS[node.duration]}, {statement(node.target, node.modifiers)}")
says(t.Watch, lambda node: f"{DURATIONS[node.duration]}{only(node.once, ', once only')}, {say(node.ability)}")

_DEEDS = {
    t.Deed.ATTACK: "attack",
    t.Deed.ATTACK_PLAYERS: "attack a player",
    t.Deed.ATTACK_DIGIMON: "attack a Digimon",
    t.Deed.BLOCK: "block",
    t.Deed.BE_BLOCKED: "be blocked",
    t.Deed.BE_ATTACKED: "be attacked",
    t.Deed.SWITCH_TARGET: "have its attack turned aside",
    t.Deed.SUSPEND: "suspend",
    t.Deed.UNSUSPEND: "unsuspend",
    t.Deed.DIGIVOLVE: "digivolve",
    t.Deed.BE_AFFECTED: "be touched",
    t.Deed.BE_DELETED: "be deleted",
    t.Deed.RETURN_TO_HAND: "be sent to the hand",
    t.Deed.RETURN_TO_DECK: "be sent to the deck",
    t.Deed.LOSE_DP: "lose DP",
    t.Deed.BE_DE_DIGIVOLVED: "be de-digivolved",
    t.Deed.LOSE_SOURCES: "have cards beneath it trashed",
    t.Deed.CHECK_EFFECTS: "set off the security effects of what it checks",
    t.Deed.PLAY: "play",
    t.Deed.USE: "use",
    t.Deed.MOVE: "bring a Digimon out of breeding",
    t.Deed.GAIN_MEMORY: "gain memory",
    t.Deed.ADD_SECURITY: "add to any security by effects",
    t.Deed.REDUCE_PLAY_COST: "discount plays",
    t.Deed.REDUCE_DIGIVOLVE_COST: "discount digivolutions",
    t.Deed.IGNORE_REQUIREMENTS: "waive digivolution requirements",
}


def keyword_words(node: t.WithKeyword) -> str:
    is_signed = node.keyword in (t.Keyword.SECURITY_ATTACK, t.Keyword.LINK)
    amount = only(node.amount, f" {signed(node.amount) if is_signed else say(node.amount)}")
    return f"{node.keyword}{amount}" + only(node.filters, f" for {joined(map(party, node.filters))}")


def _treat_as(node: t.TreatAs) -> str:
    facts = (
        *(f"named {name}" for name in node.names),
        *(f"having {part} in its name" for part in node.name_parts),
        *(f"having the trait {trait}" for trait in node.traits),
        *(color.lower() for color in node.colors),
        only(node.digimon_dp is not None, f"a Digimon of {node.digimon_dp} DP"),
    )
    return f"counts {'only' if node.replace else 'also'} as {joined(facts)}"


says(t.ChangeDP, lambda node: f"has DP {signed(node.amount)}")
says(t.SetDP, lambda node: f"has a base DP of {node.value}")
says(t.WithKeyword, lambda node: f"has {keyword_words(node)}")
says(t.WithAbility, lambda node: f"has “{say(node.ability)}”")
says(t.TreatAs, _treat_as)
says(
    t.Forbid,
    lambda node: (
        f"cannot {_DEEDS[node.deed]}"
        + (f" in the case of {party(node.other)}" if node.other else "")
        + (f" {say(node.cause)}" if node.cause else "")
    ),
)
says(t.Silence, lambda node: f"loses the use of its {_timings(node.timings)} effects")
says(
    t.AttackUnsuspended,
    lambda node: "is free to attack unsuspended Digimon" + (f" ({say(node.filter)})" if node.filter else ""),
)
says(t.DigivolvePermit, lambda node: f"is free to digivolve into {party(node.into)} in hand for {node.cost} memory")
says(t.SecurityDP, lambda node: f"battle with DP {signed(node.amount)}")
says(t.RaiseDeletionLimit, lambda node: f"can delete by DP with limits raised by {say(node.amount)}")
says(t.AllowMaterials, lambda node: f"its DigiXros can also take {say_all(node.sources)}")
says(
    t.BorrowAbilities,
    lambda node: (
        f"has the {only(node.timings, _timings(node.timings) + ' ')}effects of {party(node.filter)} beneath it"
    ),
)
says(t.ColorsOfSources, lambda _: "has the colours of the cards beneath it too")
says(t.ChangePlayCost, lambda node: f"has play cost {signed(node.amount)}")
says(
    t.DnaStandIn,
    lambda node: (
        f"can count as level {node.level}{only(node.names, ' ' + joined(node.names))} in a DNA into {party(node.into)}"
    ),
)
says(t.TurnEndsAt, lambda node: f"will keep the turn until the other side has {node.memory} memory")
