"""The error for input that cannot be used."""


class InputError(ValueError):
    """Unreadable input or a wrong argument.

    It carries a catalogue key and its fields instead of a sentence, so that it can be told in any language.
    `line` counts from 1, and `source` names the file.
    """

    def __init__(self, key: str, /, *, line: int | None = None, **fields: object) -> None:
        super().__init__(key)
        self.key = key
        self.line = line
        self.source: str | None = None
        self.fields = fields

    def message(self, lang: str = "en") -> str:
        # The one import that runs up the layers: an exception has to be able to print itself.
        from whydoku.explain.catalogue import error_message

        return error_message(self, lang)

    def __str__(self) -> str:
        return self.message()


def wrong_type(name: str, value: object, wanted: str) -> InputError:
    return InputError("usage.type", name=name, wanted=wanted, found=type(value).__name__)
