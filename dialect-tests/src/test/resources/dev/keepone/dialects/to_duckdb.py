"""Reads lines of 'dialect base64(sql)' and answers each with 'ok base64(DuckDB SQL)' or 'error base64(message)'."""

import base64
import logging
import sys

import sqlglot

logging.disable(logging.WARNING)


def translate(dialect: str, sql: str) -> str:
    statement = sqlglot.parse_one(sql, read=dialect)
    if isinstance(statement, sqlglot.exp.Command):
        raise ValueError("SQLGlot passed over this statement without parsing it")
    return statement.sql(dialect="duckdb", identify=True)


for line in sys.stdin:
    dialect, encoded = line.split()
    try:
        status, answer = "ok", translate(dialect, base64.b64decode(encoded).decode())
    except (sqlglot.errors.SqlglotError, ValueError) as error:
        status, answer = "error", str(error)
    print(status, base64.b64encode(answer.encode()).decode(), flush=True)
