"""Which forms of the grammar, and which of their branches, the accepted reading of a text is made of."""

from typing import NamedTuple

from deckwright.games.digimon.effects.grammar import parser
from deckwright.games.digimon.effects.text.tokens import tokenise


class Use(NamedTuple):
    """A form or, with a `branch`, one alternative or optional part of it."""

    rule: str
    pattern: str
    branch: str = ""


class Span(NamedTuple):
    """One use of a form, and how many of the words that it covers it spells out itself."""

    form: Use
    start: int
    end: int
    own_words: int


def written(row):
    def part(each):
        text = each.word or (f"{{{each.rule}}}" if each.rule else f"({'|'.join(map(written, each.rows))})")
        return text + "?" * each.optional

    return " ".join(map(part, row))


def every_form():
    return [Use(rule, written(row)) for rule, forms in parser._FORMS.items() for row, _ in forms]


class Derivation:
    """Retraces a finished parse in the parser's own order, so it finds the reading that the parser kept."""

    def __init__(self, piece):
        self.parse = parser.Parse(tokenise(piece))
        self.words = self.parse._words[:-1]
        self.uses, self.spans = set(), []
        if self.parse.whole("ability"):
            self._trace("ability", 0, len(self.words))

    def _trace(self, rule, start, end):
        if rule.isupper():
            return
        for row, build in parser._forms_at(rule, self.parse._tokens[start].key, self.parse._proper[start]):
            matches = zip(self.parse._match(row, [(start, ())]), self._paths(row, start), strict=True)
            for (reached, values), (_, path) in matches:
                if reached == end and build(*values) is not None:
                    form = Use(rule, written(row))
                    children = [step for step in path if isinstance(step, tuple)]
                    self.uses |= {form} | {form._replace(branch=step) for step in path if isinstance(step, str)}
                    self.spans.append(Span(form, start, end, end - start - sum(to - at for _, at, to in children)))
                    for child in children:
                        self._trace(*child)
                    return

    def _paths(self, row, at):
        """Each way through the row: where it ends, and the branches and the rules that it takes."""
        if not row:
            yield at, ()
            return
        part, steps = row[0], []
        taken = (written([part]),) * part.optional
        if part.word and self.parse._words[at] == part.word:
            steps = [(at + 1, taken)]
        elif part.rule:
            steps = [(end, (*taken, (part.rule, at, end))) for end, _ in self.parse.readings(part.rule, at)]
        for inner in part.rows:
            steps += [(end, (written(inner), *path)) for end, path in self._paths(inner, at)]
        for end, path in steps + [(at, ())] * part.optional:
            for last, rest in self._paths(row[1:], end):
                yield last, path + rest
