package dev.keepone.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code keepone rule}. */
@Command(
        name = "rule",
        description = {
            "Print a rule as a rule file, with a sentence that says what it does.",
            "Takes typed options, a file of any format that --rule reads, or both."
        },
        footer = {
            "",
            "Examples:",
            "  keepone rule -k order_id --max loaded_at",
            "  keepone rule --rule examples/orders.cdap.json",
            "  keepone rule --json-schema"
        })
final class RuleCommand extends Subcommand {
    @Mixin
    RuleOptions ruleOptions = new RuleOptions();

    @Option(names = "--json-schema", order = 200, description = "Print the JSON Schema of rule files, for editors.")
    boolean jsonSchema;

    @Override
    int execute(Terminal terminal) {
        terminal.print(jsonSchema ? RuleImport.jsonSchema() : RuleImport.yaml(ruleOptions));
        return Main.DONE;
    }
}
