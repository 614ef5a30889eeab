package dev.keepone.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Rule;
import dev.keepone.core.sql.Column;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** What every back end must do. A back end's test extends this and applies a rule to a sample. */
public abstract class Conformance {
    /** Stores the sample, applies the rule and reads the result back. */
    protected abstract Outcome apply(Sample sample, Rule rule) throws Exception;

    /** Whether rows come out in input order, as they do from files. */
    protected abstract boolean keepsInputOrder();

    /** Whether the back end can store NaN at all. */
    protected boolean hasNaN() {
        return true;
    }

    /** Part of the message with which the back end refuses a case that it cannot get right. */
    protected Optional<String> refusal(Case example) {
        return Optional.empty();
    }

    /** A slow back end may take fewer. */
    protected int randomCases() {
        return 60;
    }

    /** The rule without --all-rows, which on files takes no --removed. */
    protected static Rule unranked(Rule rule) {
        return rule.rank()
                .map(rank -> rule.toBuilder()
                        .rank(new Rule.Rank(rank.column(), false))
                        .build())
                .orElse(rule);
    }

    protected final Stream<Case> cases() {
        return Stream.concat(
                        Cases.all().stream(), IntStream.range(0, randomCases()).mapToObj(RandomCases::seeded))
                .filter(example -> hasNaN() || !example.sample().hasNaN());
    }

    @TestFactory
    protected Stream<DynamicTest> survivors() {
        return cases().map(example -> DynamicTest.dynamicTest(example.name(), () -> check(example)));
    }

    private void check(Case example) throws Exception {
        Optional<String> refusal = refusal(example);
        if (refusal.isPresent()) {
            assertThatThrownBy(() -> apply(example.sample(), example.rule())).hasMessageContaining(refusal.get());
            return;
        }
        Reference reference = new Reference(example.sample(), example.rule());
        assertThat(reference.survivors()).as(example.name()).isEqualTo(example.survivors());
        Outcome expected = reference.outcome();
        Outcome actual = apply(example.sample(), example.rule());
        assertThat(actual.columns()).as(example.name()).isEqualTo(expected.columns());
        assertRows(example, reference.resultColumns(), actual.kept(), expected.kept());
        assertRows(example, example.sample().schema().columns(), actual.removed(), expected.removed());
        assertThat(actual.summary()).as(example.name()).isEqualTo(expected.summary());
    }

    protected final void assertRows(
            Case example, List<Column> columns, List<List<String>> actual, List<List<String>> expected) {
        var rows = assertThat(Values.normalized(columns, actual)).as("%s: %s", example.name(), example.rule());
        if (keepsInputOrder()) {
            rows.containsExactlyElementsOf(Values.normalized(columns, expected));
        } else {
            rows.containsExactlyInAnyOrderElementsOf(Values.normalized(columns, expected));
        }
    }
}
