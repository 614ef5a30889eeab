package dev.keepone.formats.datastage;

import dev.keepone.core.flow.FieldType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The jobs, containers and parameter sets of a file. Filled in block by block. */
final class Export {
    private static final Set<String> NO_SORT_INSERTION =
            Set.of("$APT_NO_SORT_INSERTION", "$APT_SORT_INSERTION_CHECK_ONLY");

    private final List<Job> jobs = new ArrayList<>();
    private final Map<String, Integer> latest = new HashMap<>();
    private final Map<String, Script> earlyScripts = new HashMap<>();
    private final Map<String, Job> containers = new HashMap<>();
    private final Map<String, Parameters> parameterSets = new HashMap<>();
    private final Map<String, FieldType> types = new HashMap<>();

    List<Job> jobs() {
        return jobs;
    }

    Optional<Job> container(String name) {
        return Optional.ofNullable(containers.get(name));
    }

    Map<String, Parameters> parameterSets() {
        return parameterSets;
    }

    void add(Job job) {
        latest.put(job.name(), jobs.size());
        jobs.add(job);
        if (job.kind() == Job.Kind.CONTAINER) {
            containers.put(job.name(), job);
        }
    }

    void add(Block block) {
        switch (block.type) {
            case Block.JOB, Block.CONTAINER -> addDesign(block);
            case Block.COMPILED_JOB ->
                block.children.forEach(child ->
                        script(child, "TERMINATOR").ifPresent(script -> addScript(block.get("Identifier"), script)));
            case Block.PARAMETER_SETS ->
                block.children.forEach(set -> parameterSets.put(set.get("Identifier"), Parameters.of(set)));
            default -> {}
        }
    }

    private void addDesign(Block block) {
        String name = block.get("Identifier");
        Block root = block.children.stream()
                .filter(record -> record.get("Identifier").equals("ROOT"))
                .findFirst()
                .orElse(block);
        Job.Kind kind =
                root.get("JobType").isEmpty() || root.get("JobType").equals("3") ? Job.Kind.PARALLEL : Job.Kind.OTHER;
        boolean sortsItself = root.children.stream()
                .anyMatch(child -> child.get("Value").contains("-nosortinsertion")
                        || (NO_SORT_INSERTION.contains(child.get("Name"))
                                && child.get("Default").matches("(?i)true|1")));
        add(new Job(
                name,
                block.type.equals(Block.CONTAINER) ? Job.Kind.CONTAINER : kind,
                kind == Job.Kind.OTHER && block.type.equals(Block.JOB)
                        ? new Design(List.of())
                        : Design.of(block, types),
                script(root, "OrchestrateCode").or(() -> Optional.ofNullable(earlyScripts.remove(name))),
                Parameters.of(root),
                sortsItself));
    }

    private void addScript(String name, Script script) {
        Integer index = latest.get(name);
        if (index == null) {
            earlyScripts.put(name, script);
        } else if (jobs.get(index).script().isEmpty()) {
            jobs.set(index, jobs.get(index).with(script));
        }
    }

    private static Optional<Script> script(Block block, String key) {
        return block.get(key).isBlank()
                ? Optional.empty()
                : Optional.of(new Script(block.get(key), Math.max(block.scriptLine, block.line)));
    }

    /** A compiled job that was exported without its design is a job too. */
    void finish() {
        new TreeMap<>(earlyScripts).forEach((name, script) -> addBare(name, script));
    }

    void addBare(String name, Script script) {
        add(new Job(
                name,
                Job.Kind.PARALLEL,
                new Design(List.of()),
                Optional.of(script),
                Parameters.NONE,
                script.text().contains("-nosortinsertion")));
    }
}
