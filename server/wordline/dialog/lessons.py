"""Tips that a phone is given once, at the moment when they help."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from wordline.dialog.prompts import Rank, Say
from wordline.dialog.records import Records, readable_phone


class Lessons(NamedTuple):
    records: Records
    phone: str

    def untaught(self, sayings: Iterable[Say]) -> list[Say]:
        """The sayings, less the lessons that this phone has had."""
        return [each for each in sayings if each.rank is not Rank.LESSON or self._is_new(each)]

    def teach(self, sayings: Iterable[Say]) -> None:
        keys = [each.key for each in sayings if each.rank is Rank.LESSON]
        if keys and (phone := readable_phone(self.records, self.phone)):
            self.records.put(replace(phone, taught=tuple(dict.fromkeys([*phone.taught, *keys]))))

    def teach_aloud(self, sayings: Iterable[Say]) -> list[Say]:
        """The untaught sayings, now marked as taught: a call, unlike a text, cuts none."""
        self.teach(told := self.untaught(sayings))
        return told

    def _is_new(self, lesson: Say) -> bool:
        phone = readable_phone(self.records, self.phone)
        return phone is None or lesson.key not in phone.taught
