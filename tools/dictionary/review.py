"""Print the everyday words' meanings as last built, for reading: python -m tools.dictionary.review

A line is a lemma, its forms that share the meaning, and the meaning. The lemma is in brackets
where only those forms have it. `*` marks our own meanings, and `!` ones that are too long.
"""

import argparse
from collections import defaultdict

from tools.dictionary import lists
from tools.dictionary.meanings import ALSO
from tools.dictionary.ours import LONGEST, PARTS, Ours
from wordline import words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", nargs="?", default="a", help="the first lemmas' opening letters")
    parser.add_argument("last", nargs="?", default="z", help="the last lemmas' opening letters")
    args = parser.parse_args()
    ours = Ours(lists.folder("meanings")).senses
    codes = {part: code for code, part in PARTS.items()}
    sharing = defaultdict(list)
    for word in words.everyday_words():
        found = words.define(word)
        if found and args.first <= found.lemma and found.lemma[: len(args.last)] <= args.last:
            sharing[found].append(word)
    for found in sorted(sharing, key=lambda found: (found.lemma, sharing[found])):
        lemma, part, meaning = found
        head = lemma if lemma in sharing[found] else f"({lemma})"
        forms = [_ending(form, lemma) for form in sharing[found] if form != lemma]
        is_ours = any(sense.text in meaning for sense in ours.get(lemma, ()))
        mark = "*" if is_ours else "!" if len(meaning.replace(ALSO, "")) > LONGEST else ""
        print(",".join([head, *forms]), codes[part] + mark, meaning)


def _ending(form: str, lemma: str) -> str:
    regular = form.startswith(lemma[:-1])
    return next((end for end in ("s", "ed", "ing") if regular and form.endswith(end)), form)


if __name__ == "__main__":
    main()
