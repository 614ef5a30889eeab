package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;
import static dev.keepone.core.sql.RuleTerms.BARE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.jdbc.engine.SqlFailure;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Table;
import dev.keepone.jdbc.engine.UniqueIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The unique index of {@code --enforce}. */
final class Enforcement {
    private final Target target;
    private final Optional<UniqueIndex> index;
    private final List<String> notes = new ArrayList<>();

    /** Throws if an index is wanted and there can be none. */
    Enforcement(Target target, boolean wanted) {
        this.target = target;
        Optional<String> existing = existing(target);
        this.index = wanted && existing.isEmpty()
                ? Optional.of(target.engine().uniqueIndex(target.table(), target.terms(), name(target)))
                : Optional.empty();
        index.ifPresent(planned -> notes.addAll(planned.notes()));
        if (wanted) {
            existing.ifPresent(name -> notes.add("The index " + quote(name) + " already keeps the key unique."));
        }
    }

    /** The same for the same table and key, so that a second run finds the first one's index. */
    private static String name(Target target) {
        Rule rule = target.keyByNames().build();
        String identity = String.join("\0", target.keyNames()) + "\0"
                + target.table().name().table() + "\0" + rule.match().ignoreCaseIn()
                + rule.match().trimIn() + rule.sparesKeylessRows();
        return "keepone_unique_"
                + UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().substring(0, 8);
    }

    private static Optional<String> existing(Target target) {
        return target.table().indexes().stream()
                .filter(index -> index.name().equals(name(target)) || proves(index, target))
                .map(Table.Index::name)
                .findFirst();
    }

    /** Whether an index shows that no key is repeated. */
    static boolean proves(Table.Index index, Target target) {
        RuleTerms terms = target.terms();
        boolean nullsMayRepeat = UniqueIndex.matchesNulls(terms)
                && index.columns().stream()
                        .anyMatch(name -> target.table().field(name).column().nullable());
        return index.unique() && isWithinKey(index, target) && !nullsMayRepeat;
    }

    /** Whether the index has only key columns, and those compared exactly. */
    static boolean isWithinKey(Table.Index index, Target target) {
        return !index.columns().isEmpty()
                && target.terms().keyColumns().stream()
                        .filter(column -> !target.terms().loosens(column))
                        .map(Column::name)
                        .toList()
                        .containsAll(index.columns());
    }

    Optional<String> name() {
        return index.map(planned -> name(target));
    }

    List<String> notes() {
        return notes;
    }

    /** Finds out beforehand whether an index that is added after the commit would fail. */
    List<Step> precheck() {
        if (index.filter(UniqueIndex::collated).isEmpty()) {
            return List.of();
        }
        String key = target.engine().list("", target.keyNames());
        String complete = target.keyNames().stream()
                .map(name -> target.engine().column("", name) + " IS NOT NULL")
                .collect(joining(" AND "));
        String query = "SELECT COUNT(*) FROM (SELECT 1 AS one FROM " + target.sql() + " WHERE " + complete
                + " GROUP BY " + key + "\nHAVING COUNT(DISTINCT "
                + String.join(", ", target.terms().partition(BARE)) + ") > 1) AS clashes";
        return List.of(Step.of("Check that the index can tell the keys apart.", query, result -> {
            if (result[0] > 0) {
                throw new KeeponeException("A unique index on " + quoteAll(target.keyNames()) + " would hold different"
                        + " keys of " + target.table().label() + " equal, since their collation ignores case, accents"
                        + " or trailing spaces. Give the columns a binary, no-pad collation, or leave out --enforce.");
            }
        }));
    }

    List<Step> beforeCommit() {
        return target.engine().indexesInTransaction() ? creating() : List.of();
    }

    List<Step> afterCommit() {
        return target.engine().indexesInTransaction() ? List.of() : creating();
    }

    List<Step> creating() {
        return index.stream()
                .map(planned -> Step.of("Keep the key unique from now on.", List.of(planned.create())))
                .toList();
    }

    /** Adds the index if that has to follow the commit, and returns why it failed. */
    Optional<String> finish() {
        try {
            afterCommit().forEach(step -> step.run(target.session()));
            return Optional.empty();
        } catch (SqlFailure failure) {
            return Optional.of(failure.reason());
        }
    }
}
