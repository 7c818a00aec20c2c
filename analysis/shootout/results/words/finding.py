from shootout.results.words.terms import Quantity as Quantity
