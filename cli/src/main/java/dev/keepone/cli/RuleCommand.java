package dev.keepone.cli;

/** {@code keepone rule}. */
final class RuleCommand extends Subcommand {
    final RuleOptions ruleOptions = new RuleOptions(this);

    final Option<Boolean> jsonSchema = flag("--json-schema", 200, "Print the JSON Schema of rule files, for editors.");

    RuleCommand() {
        command.usageMessage()
                .description(
                        "Print a rule as a rule file, with a sentence that says what it does.",
                        "Takes typed options, a file of any format that --rule reads, or both.")
                .footer(
                        "",
                        "Examples:",
                        "  keepone rule -k order_id --max loaded_at",
                        "  keepone rule --rule examples/orders.cdap.json",
                        "  keepone rule --json-schema");
    }

    @Override
    int execute(Terminal terminal) {
        terminal.print(jsonSchema.get() ? RuleImport.jsonSchema() : RuleImport.yaml(ruleOptions));
        return Main.DONE;
    }
}
