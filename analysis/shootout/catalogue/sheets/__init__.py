"""Tables as people keep them: CSV, TSV, xlsx, ods, JSON, YAML, Markdown and DataFrames.

A format's module turns a source into worksheets. `tables` finds the tables in a worksheet, with
`headers` and `columns` to say what each column is, and `cells` to read what is in it.
`writing` goes the other way.
"""
