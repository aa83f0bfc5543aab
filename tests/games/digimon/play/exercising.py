"""Play generated positions until each ability of a card has been seen to do something."""

from deckwright.engine.play import NO_PIECE, Action
from deckwright.engine.rng import Rng
from deckwright.games.digimon.effects import compile_card
from deckwright.games.digimon.effects.tree import Event, Timing
from deckwright.games.digimon.play import hooks, terms
from deckwright.games.digimon.play.digivolving import routes
from deckwright.games.digimon.play.materials import best_reduction
from deckwright.games.digimon.play.stacks import holder
from deckwright.games.digimon.play.standing import listeners, modifiers_on
from deckwright.games.digimon.play.using import link_cost
from tests.games.digimon.play.invariants import check_position, eager_choice
from tests.games.digimon.play.positions import Cast, scenario_for

ACTIONS_A_POSITION = 14
LONGEST_RESOLUTION = 1500
# The manual tools count as effects, so they can stand in for the other cards that an ability waits for.
_PROVOKERS = {
    Event.PLAY: [("play_at", ""), ("token", "")],
    Event.USE: [("play_at", "")],
    Event.DIGIVOLVE: [("digivolve_at", "")],
    Event.DELETE: [("delete", ""), ("delete", ""), ("dp", "turn")],
    Event.LEAVE: [("delete", ""), ("send", "hand"), ("send", "deck_bottom")],
    Event.SUSPEND: [("suspend", "")],
    Event.UNSUSPEND: [("suspend", "")],
    Event.ADD_SOURCE: [("tuck", "bottom"), ("tuck", "bottom_down")],
    Event.TRASH: [("send", "trash")],
    Event.ADD_TO_HAND: [("send", "hand")],
    Event.DRAW: [("draw", "")],
    Event.REMOVE_SECURITY: [("send", "trash")],
    Event.ADD_SECURITY: [("send", "security_top"), ("send", "security_top_up")],
    Event.RETURN_TO_DECK: [("send", "deck_bottom")],
    Event.BLOCK: [("keyword", "Blocker")],
    Event.TARGET_SWITCH: [("keyword", "Blocker")],
}
_BY_HOOK = {hooks.ON[event] | hooks.WOULD.get(event, 0): tools for event, tools in _PROVOKERS.items()} | {
    hooks.AT[Timing.ON_PLAY]: [("play_at", "")],
    hooks.AT[Timing.WHEN_DIGIVOLVING]: [("digivolve_at", "")],
    hooks.AT[Timing.ON_DELETION]: [("delete", "")],
}
_NEEDS_AN_ATTACK = hooks.AT[Timing.SECURITY] | hooks.AT[Timing.COUNTER] | hooks.ON[Event.ATTACK]


def abilities_of(face):
    """The automatic ones, as the engine runs them: a keyword is a mark and, where it acts, a program too."""
    everywhere = (*face.own, *face.inherited, *face.linked, *face.roaming, *face.when_used, *face.when_checked)
    return [ability for ability in dict.fromkeys(everywhere) if not ability.manual]


def requirements_of(face):
    """Its ways to arrive other than the printed circles, by a name."""
    extra = [each for each in face.plain_routes + face.other_routes if each.number >= len(face.card.digivolve_costs)]
    found = {f"{route.kind} digivolution {route.number}": route for route in extra}
    found |= {f"{'Assembly' if each.whole else 'DigiXros'} {index}": each for index, each in enumerate(face.recipes)}
    return found | ({"link requirement": face.links} if face.links else {})


class _Watch(list):
    """A log that calls back in place of keeping its lines."""

    def __init__(self, callback):
        self.append = lambda line: callback()


class Exerciser:
    """It instruments the programs of `rules`, which must be its own."""

    def __init__(self, rules, pool):
        self.rules, self.pool, self.cast = rules, pool, Cast(rules, pool)
        self.fired, self.positions, self.actions = set(), 0, 0
        for face in self.cast.faces:
            for ability in face.parts.values():
                ability.code = tuple([self._watched(each) for each in ability.code])

    def _watched(self, instruction):
        if getattr(instruction, "__name__", "") != "run":  # only the instructions of `Program.act` change the game
            return instruction

        def run(s, f):
            instruction(s, f)
            if s.result or s.actions or s.frames[-1] is not f:
                self.fired.add(f.ability)

        return run

    def never_fired(self, card, tries, seed=0):
        """Describes those of its abilities that did nothing in `tries` positions each."""
        face, whole = self.rules.face(card), self.cast.mentioned(compile_card(card))
        rng, missing = Rng.seeded(seed, *card.number.encode()), []
        for ability in abilities_of(face):
            groups = self.cast.mentioned(ability.node) * 2 + whole + self.cast.bases(face) + [[face]]
            for _ in range(tries):
                if ability in self.fired:
                    break
                cards = groups + self.cast.successor(ability.node, rng)
                self._play(scenario_for(self.cast, face, ability, cards, rng), face, ability, rng)
            if ability not in self.fired:
                missing.append(ability.in_words())
        for name, requirement in requirements_of(face).items():
            groups = self.cast.materials(face) or whole
            texts = (scenario_for(self.cast, face, None, groups, rng) for _ in range(tries))
            if not any(self._play(text, face, None, rng, requirement) for text in texts):
                missing.append(name)
        return missing

    def _look_for(self, state, ability):
        if ability and not ability.code and _in_force(state, ability):
            self.fired.add(ability)

    def _play(self, text, face, ability, rng, requirement=None):
        """Gives whether the requirement could be met. A failure carries the scenario and the actions taken."""
        self.positions += 1
        taken = []
        try:
            state = self.rules.read_scenario(text, self.pool)
            # A log line is also a moment to look at, since some modifiers hold only during a battle.
            state.lines = _Watch(lambda: state.battling and self._look_for(state, ability))
            copies = [card for card, each in enumerate(state.faces) if each is face and not state.owners[card]]
            if requirement and not any(_can_meet(state, card, requirement) for card in copies):
                return False
            while state.outcome is None:
                check_position(state)
                self._look_for(state, ability)
                idle = len(state.frames) == 1
                if idle and taken and (len(taken) >= ACTIONS_A_POSITION or ability in self.fired):
                    break
                assert len(taken) < LONGEST_RESOLUTION, "the game stalled"
                action = _provoke(state, copies, ability, rng) if idle else eager_choice(state, rng)
                taken.append(action)
                state.apply(action)
        except Exception as error:
            error.add_note(f"{text}\n{taken[:60]}")
            raise
        self.actions += len(taken)
        return True


def _can_meet(state, card, requirement):
    battle, breeding = state.players[0].battle, state.players[0].breeding
    if requirement is state.faces[card].links:
        return any(link_cost(state, card, host.id) is not None for host in battle)
    if requirement in state.faces[card].recipes:
        return best_reduction(state, card, requirement) > 0
    # Requirements of one kind and cost are offered as one.
    found = [(each.kind, each.cost) for stack in battle + breeding for each in routes(state, card, stack)]
    return (requirement.kind, requirement.cost) in found


def _in_force(state, ability):
    if ability.grants:
        while ability.grants:
            ability = ability.grants
        return any(each.ability is ability for each in listeners(state, ability.hooks))
    refs = [*state.stacks, *terms.PLAYER_REFS, *[each.card for each in state.roaming if each.ability is ability]]
    return any(each.ability is ability for ref in refs for each in modifiers_on(state, ref, ability.hooks))


def _provoke(state, copies, ability, rng):
    """A tool or a move that is likely to matter to the ability."""
    hook = ability.hooks if ability else 0
    mine = copies + [stack.top for card in copies if (stack := holder(state, card))]
    tools = [tool for hooked, each in _BY_HOOK.items() if hooked & hook for tool in each]
    if state.phase == terms.MAIN_PHASE and rng.chance(0.6 if tools else 0.1):
        tops = [stack.top for player in state.players for stack in player.battle] or [0]
        for _ in range(12):
            kind, text = rng.choice(tools or rng.choice(list(_PROVOKERS.values())))
            zones = rng.choice(state.players).zones
            stack = state.stacks.get(rng.choice([*state.stacks, None]))
            held = rng.choice([stack.cards, stack.links]) if stack else ()
            card = rng.choice(rng.choice([mine, mine, tops, held, *zones[terms.HAND : terms.EGGS]]) or tops)
            target = rng.choice(rng.choice([mine, tops])) if kind in ("tuck", "digivolve_at") else NO_PIECE
            value = {"dp": -20_000, "token": 3000}.get(kind, 0)
            action = Action(kind, NO_PIECE if kind in ("draw", "token") else card, target, value, text)
            if not state.why_not(action):
                return action
    actions = state.legal_actions()
    if hook & hooks.TURN_ENDS and rng.chance(0.4):
        return actions[-1]
    likely = [each for each in actions if each.card in mine or each.target in mine]
    likely += [each for each in actions if each.kind == terms.LINK or (each.kind == terms.DIGIVOLVE and each.value)]
    if hook & _NEEDS_AN_ATTACK or rng.chance(0.3):
        likely += [each for each in actions if each.kind == terms.ATTACK]
    return rng.choice(likely) if likely and rng.chance(0.7) else eager_choice(state, rng)
