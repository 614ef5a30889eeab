package dev.keepone.core.flow;

/**
 * A typed SQL expression.
 *
 * @param fallible whether it is null for a value that it cannot convert
 */
record Term(String sql, FieldType type, boolean fallible) {
    /** An expression made from this one. */
    Term then(String newSql, FieldType newType) {
        return new Term(newSql, newType, fallible);
    }

    static Term fallible(String sql, FieldType type) {
        return new Term(sql, type, true);
    }
}
