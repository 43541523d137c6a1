"""PINs and codes, by the classes' present names."""

from trainer.store.codes import class_ids_by_code
from trainer.store.pin import unlock


def check_pin(store, typed, now, door=None):
    """The class that it opens, or None for the main PIN."""
    class_id = unlock(store, typed, now, door and store.classes.find(door).id).class_id
    return class_id and store.classes.name_of(class_id)


def classes_by_code(store):
    return {code: class_id and store.classes.name_of(class_id) for code, class_id in class_ids_by_code(store).items()}
