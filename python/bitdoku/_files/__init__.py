"""Paths and open files.

read       `read` and `load`, over `sources`, which tell a file's form from its first bytes
write      `write`, over `formats`, which a file's name chooses, and `targets`, which replace safely
streams    bytes in and out, `packing` their compression
arrays     NumPy's files; `parquet` and `workbooks` need the extra `tables`
book       pages to print, as PDF or HTML
layouts    where the cells of a workbook lie; `parquet_batches` bounds what Parquet unpacks to
"""
