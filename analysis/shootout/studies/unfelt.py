from shootout.studies.no_effect import Space as Space
from shootout.studies.no_effect import no_effect_notes as unfelt

__all__ = ["unfelt"]
