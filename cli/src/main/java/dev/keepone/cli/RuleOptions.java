package dev.keepone.cli;

import dev.keepone.api.Dedup;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Projection;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.Ties;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** The options that state a rule. Every command takes them all, so that one rule can be pasted after any. */
final class RuleOptions extends Options {
    final Option<List<String>> key = repeated(
            "-k --key",
            "COLUMNS",
            100,
            "Rows with equal values in these columns are duplicates. Default: the whole row.");

    final Option<List<String>> keyExcept = repeated("--key-except", "COLUMNS", 101, "The key is every other column.");

    final Option<Boolean> ignoreCase = flag("--ignore-case", 102, "Compare keys in lower case.");

    final Option<Boolean> trim = flag("--trim", 103, "Compare keys without their outer spaces.");

    final Option<List<String>> max = repeated("--max", "COLUMN", 110, "The highest or latest value wins.");

    final Option<List<String>> min = repeated("--min", "COLUMN", 111, "The lowest or earliest value wins.");

    final Option<List<String>> any = repeated(
            "--any", "COLUMN", 112, "A row that has a value wins. These three repeat, and count in the order typed.");

    final Option<List<String>> orderBy =
            repeated("--order-by", "TERMS", 113, "The order in full: 'column [asc|desc] [nulls first|last], ...'.");

    final Option<Keep> keep = defaulted(
            Keep.class,
            Keep.FIRST,
            "--keep",
            "first|last|none",
            120,
            "Which end of the order survives. Default: first. none drops every row of a repeated key.");

    final Option<NullKeys> nullKeys = defaulted(
            NullKeys.class,
            NullKeys.KEEP,
            "--null-keys",
            "keep|equal",
            121,
            "Whether rows with no key at all are each kept (default) or are duplicates of each other.");

    final Option<Ties> ties = defaulted(
            Ties.class,
            Ties.STABLE,
            "--ties",
            "stable|any",
            122,
            "any leaves the tie-break out of SQL. In files, input order always breaks a tie.");

    final Option<List<String>> select = repeated("--select", "COLUMNS", 130, "Write only these, in this order.");

    final Option<List<String>> drop = repeated("--drop", "COLUMNS", 131, "Leave these out.");

    final Option<List<String>> rename = repeated("--rename", "NEW=OLD", 132, "Write a column under a new name.");

    final NullableOption<String> modify = optional(
            String.class,
            "--modify",
            "SPEC",
            132,
            "Then keep, drop, rename and convert columns, in DataStage's Modify language.");

    final NullableOption<String> rankColumn =
            optional(String.class, "--rank-column", "NAME", 133, "Add each row's rank in its key.");

    final Option<Boolean> allRows = flag("--all-rows", 134, "With --rank-column, write the losers too.");

    final NullableOption<String> maxRemoved = optional(
            String.class,
            "--max-removed",
            "N|P%",
            140,
            "Stop, changing nothing, if more rows than this would be removed.");

    final NullableOption<Path> ruleFile = optional(
            Path.class,
            "--rule",
            "FILE",
            150,
            "Take the rule from a keepone, DataStage, CDAP or Koheesio file. The options above override it.");

    final NullableOption<String> job =
            optional(String.class, "--job", "NAME", 151, "The job, if the file has several.");

    final NullableOption<String> stage =
            optional(String.class, "--stage", "NAME", 152, "Use only this stage of the job.");

    final Option<List<String>> parameters = repeated("--param", "NAME=VALUE", 153, "A value for a parameter or macro.");

    /** The rule's file, with what it says of the input. Known once the rule has been asked for. */
    @Nullable
    Dedup loaded;

    /** Likewise, how many partitions the file wants of Spark. */
    OptionalInt partitions = OptionalInt.empty();

    RuleOptions(Options owner) {
        super(owner);
    }

    /** The API's form of a rule that these options gave. */
    Dedup dedup(Rule rule) {
        return loaded == null ? Dedup.of(rule) : loaded.with(rule);
    }

    /** The rule of {@code --rule}, if it is given, under the options that were typed. */
    Rule rule() {
        Rule rule = ruleBeforeModify();
        if (modify.get() != null) {
            throw new KeeponeException(
                    "--modify goes with keepone run, on files or with --db, and with the query of keepone sql.");
        }
        return rule;
    }

    /** As {@link #rule}, for a caller that applies {@code --modify} itself or writes no rows. */
    Rule ruleBeforeModify() {
        if (ruleFile.get() != null) {
            return RuleImport.of(this).rule();
        }
        if (job.get() != null || stage.get() != null || !parameters.get().isEmpty()) {
            throw new KeeponeException("--job, --stage and --param go with --rule FILE.");
        }
        return over(Rule.builder().build());
    }

    boolean typed(String... options) {
        for (String option : options) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                return true;
            }
        }
        return false;
    }

    void warn(String sentence) {
        if (!typed("--quiet")) {
            command.commandLine().getErr().println(sentence);
        }
    }

    /** The given rule, with each part that was typed in place of its own. */
    Rule over(Rule base) {
        Projection columns = base.projection();
        boolean choosesColumns = typed("--select", "--drop");
        Key chosenKey = typed("--key", "--key-except") ? key() : base.key();
        Match match = base.match()
                .withNames(names -> names.stream().filter(chosenKey::includes).toList());
        // CDAP's rule keeps the last only to break ties. That must not reverse a typed order.
        boolean breaksOwnTies = base.keepsFirstWhenNull() && typed("--order-by");
        Rule.Builder rule = base.toBuilder()
                .key(chosenKey)
                .match(new Match(
                        ignoreCase.get() || match.ignoreCase(),
                        trim.get() || match.trim(),
                        match.ignoreCaseIn(),
                        match.trimIn()))
                .order(typed("--order-by", "--max", "--min", "--any") ? order() : base.order())
                .keep(typed("--keep") || breaksOwnTies ? keep.get() : base.keep())
                .nullKeys(typed("--null-keys") ? nullKeys.get() : base.nullKeys())
                .ties(typed("--ties") || breaksOwnTies ? ties.get() : base.ties())
                .projection(new Projection(
                        typed("--select") ? all(select.get(), RuleSyntax::names) : columns.select(),
                        choosesColumns ? dropped(columns) : columns.drop(),
                        typed("--rename") ? all(rename.get(), RuleSyntax::renames) : columns.renames()));
        if (rankColumn.get() != null) {
            rule.rank(new Rule.Rank(RuleSyntax.name(rankColumn.get()), allRows.get() || base.writesAllRows()));
        } else if (allRows.get() && base.rank().isPresent()) {
            rule.rank(new Rule.Rank(base.rank().get().column(), true));
        } else if (allRows.get()) {
            throw new KeeponeException("--all-rows needs --rank-column NAME, to tell the winners from the losers.");
        }
        if (maxRemoved.get() != null) {
            rule.maxRemoved(RemovalLimit.parse(maxRemoved.get()));
        }
        return rule.build();
    }

    /** A typed --drop adds to the file's, which a typed --select sets aside. */
    private List<String> dropped(Projection base) {
        List<String> dropped = new ArrayList<>(typed("--select") ? List.of() : base.drop());
        dropped.addAll(all(drop.get(), RuleSyntax::names));
        return dropped;
    }

    private Key key() {
        if (!key.get().isEmpty() && !keyExcept.get().isEmpty()) {
            throw new KeeponeException("Give --key or --key-except, not both.");
        }
        if (!keyExcept.get().isEmpty()) {
            return Key.allExcept(all(keyExcept.get(), RuleSyntax::names));
        }
        return key.get().isEmpty() ? Key.WHOLE_ROW : Key.of(all(key.get(), RuleSyntax::names));
    }

    private List<OrderTerm> order() {
        Iterator<String> highest = max.get().iterator();
        Iterator<String> lowest = min.get().iterator();
        Iterator<String> present = any.get().iterator();
        List<OrderTerm> terms = new ArrayList<>();
        for (OptionSpec typed : command.commandLine().getParseResult().matchedOptions()) {
            switch (typed.longestName()) {
                case "--max" -> terms.add(OrderTerm.of(RuleSyntax.name(highest.next()), OrderTerm.Kind.MAX));
                case "--min" -> terms.add(OrderTerm.of(RuleSyntax.name(lowest.next()), OrderTerm.Kind.MIN));
                case "--any" -> terms.add(OrderTerm.of(RuleSyntax.name(present.next()), OrderTerm.Kind.ANY));
                default -> {}
            }
        }
        if (!terms.isEmpty() && !orderBy.get().isEmpty()) {
            throw new KeeponeException("Give --order-by, or --max, --min and --any, not both.");
        }
        return terms.isEmpty() ? all(orderBy.get(), RuleSyntax::order) : terms;
    }

    private static <T> List<T> all(List<String> typed, Function<String, List<T>> parser) {
        List<T> values = new ArrayList<>();
        for (String text : typed) {
            values.addAll(parser.apply(text));
        }
        return values;
    }
}
