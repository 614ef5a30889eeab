package dev.keepone.cli;

import static dev.keepone.core.Wording.quote;

import dev.keepone.api.Dedup;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.Inlet;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.sql.Schema;
import dev.keepone.formats.Imported;
import dev.keepone.formats.RuleFiles;
import dev.keepone.formats.Selection;
import dev.keepone.formats.yaml.YamlFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToIntBiFunction;
import java.util.function.ToIntFunction;

/** What {@code --rule} names. Apart from the options, so that a run without it loads no reader. */
final class RuleImport {
    private final RuleOptions options;
    private final Imported imported;

    private RuleImport(RuleOptions options, Imported imported) {
        this.options = options;
        this.imported = imported;
    }

    static RuleImport of(RuleOptions options) {
        Selection selection = new Selection(
                Optional.ofNullable(options.job.get()),
                Optional.ofNullable(options.stage.get()),
                pairs("--param", options.parameters.get()));
        Imported imported = RuleFiles.load(Objects.requireNonNull(options.ruleFile.get()), selection);
        if (options.modify.get() == null && imported instanceof Imported.OfRule rule) {
            options.modify.set(rule.hints().modify().orElse(null));
        }
        return new RuleImport(options, imported);
    }

    /** Calls one of the two, by whether the options give a single rule or a job's stages. Returns its exit status. */
    static int dispatch(
            RuleOptions options, ToIntFunction<Rule> ofRule, ToIntBiFunction<RuleImport, Imported.OfFlow> ofJob) {
        if (options.ruleFile.get() == null) {
            return ofRule.applyAsInt(options.ruleBeforeModify());
        }
        RuleImport file = of(options);
        return file.imported instanceof Imported.OfFlow job
                ? ofJob.applyAsInt(file, job)
                : ofRule.applyAsInt(file.rule());
    }

    /** The rule file that says what the options do. */
    static String yaml(RuleOptions options) {
        Imported.OfRule rule;
        if (options.ruleFile.get() == null) {
            rule = Imported.OfRule.of(options.ruleBeforeModify());
        } else {
            RuleImport file = of(options);
            Imported.OfRule own = file.imported.asRule();
            rule = own.with(file.typedOver(own));
        }
        Optional<String> modify = Optional.ofNullable(options.modify.get());
        modify.ifPresent(Modify::parse);
        return YamlFormat.write(new Imported.OfRule(
                rule.rule(), rule.schema(), List.of(), rule.hints().withModify(modify)));
    }

    static String jsonSchema() {
        return YamlFormat.jsonSchema();
    }

    /** The file's rule under the typed options. Tells the user of its warnings. */
    Rule rule() {
        return typedOver(imported.asRule());
    }

    /** As {@link #rule}, for an outlet that is one rule. */
    Rule rule(Outlet outlet) {
        Inlet inlet = outlet.inlets().getFirst();
        inlet.requireTranslated();
        Optional<Schema> schema = inlet.isOpen() ? Optional.empty() : Optional.of(Field.schema(inlet.fields()));
        return typedOver(new Imported.OfRule(outlet.asRule().orElseThrow(), schema, imported.warnings()));
    }

    private Rule typedOver(Imported.OfRule rule) {
        rule.warnings().forEach(options::warn);
        options.loaded = Dedup.ofFile(rule);
        options.partitions = rule.hints().partitions();
        return options.over(rule.rule());
    }

    /** Reads {@code NAME=VALUE}s. A value may be a password, so none is quoted. */
    static Map<String, String> pairs(String option, List<String> typed) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : typed) {
            int equals = pair.indexOf('=');
            if (equals < 1) {
                throw new KeeponeException(option + " takes a name, an equals sign and a value.");
            }
            String name = pair.substring(0, equals).strip();
            if (pairs.put(name, pair.substring(equals + 1)) != null) {
                throw new KeeponeException(option + " names " + quote(name) + " twice.");
            }
        }
        return pairs;
    }
}
