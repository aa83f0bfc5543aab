"""How general the grammar is: which forms serve a single set or card, and which spell out a whole sentence."""

import argparse
from collections import Counter, defaultdict

from deckwright.games.digimon.effects import tree
from deckwright.games.digimon.effects.compiler import read_piece
from deckwright.games.digimon.effects.text.boxes import pieces_of
from tests.games.digimon.effects.derivations import Derivation, every_form
from tests.shared_data import real_pool

LONG_FORM = 6  # words that a form spells out itself


def survey(cards):
    """The cards that use each form or branch, and the forms that spell out most of some sentence."""
    cards_of_piece = defaultdict(set)
    for card in cards:
        for _, piece in pieces_of(card, card.wording):
            cards_of_piece[piece].add(card)
    users, sentence_forms = defaultdict(set), set()
    for piece, printed_on in cards_of_piece.items():
        if isinstance(read_piece(piece)[0], tree.Manual):
            continue
        derivation = Derivation(piece)
        for use in derivation.uses:
            users[use] |= printed_on
        edges = [".", *derivation.words, "."]
        for form, start, end, own_words in derivation.spans:
            is_sentence = edges[start] in (".", "TAG") and edges[end + 1] == "."
            if is_sentence and own_words >= LONG_FORM and 2 * own_words > end - start:
                sentence_forms.add(form)
    return users, sentence_forms


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", default="EX11", help="list what only this set uses")
    options = parser.parse_args()
    cards = list(real_pool())
    users, sentence_forms = survey(cards)
    forms = set(every_form())
    lone = {form for form in forms if len(users.get(form, ())) == 1}
    print(f"forms: {len(forms)}, {len(lone)} used by one card, {len(forms - set(users))} by none of this list")

    sets_of = {use: {card.set_code for card in used_by} for use, used_by in users.items()}
    alone = {use: sets.pop() for use, sets in sets_of.items() if len(sets) == 1}
    sizes = Counter(card.set_code for card in cards)
    whole = Counter(code for use, code in alone.items() if not use.branch)
    branches = Counter(code for use, code in alone.items() if use.branch)
    print("forms + branches that one set alone uses:")
    print("  " + ", ".join(f"{code} {whole[code]}+{branches[code]}" for code, size in sizes.items() if size > 60))
    for use in sorted(use for use, code in alone.items() if code == options.set):
        print(f"  {' '.join(sorted(card.number for card in users[use]))}: {use.rule}: {use.pattern} [{use.branch}]")

    print(f"forms that spell out most of a sentence and serve one card: {len(sentence_forms & lone)}")
    for form in sorted(sentence_forms & lone):
        print(f"  {next(iter(users[form])).number}: {form.rule}: {form.pattern}")


if __name__ == "__main__":
    main()
