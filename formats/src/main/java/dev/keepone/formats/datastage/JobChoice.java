package dev.keepone.formats.datastage;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;

import dev.keepone.core.KeeponeException;
import dev.keepone.formats.RuleFile;
import dev.keepone.formats.Selection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the job that a user means. Appended exports can hold one name twice: {@code NAME#1} is the first. */
record JobChoice(RuleFile file, List<Job> jobs) {
    private static final Pattern NUMBERED = Pattern.compile("(.+)#(\\d{1,6})");

    Job choose(Selection selection, Consumer<String> warnings) {
        List<Job> found = selection.job().map(this::named).orElseGet(() -> unnamed(selection.stage()));
        if (found.isEmpty()) {
            throw new KeeponeException(file.path() + ", line 1: there is no "
                    + selection.job().map(name -> "job " + quote(name)).orElse("parallel job") + " in this export."
                    + (jobs.isEmpty() ? "" : " It has " + names(jobs) + "."));
        }
        Job last = found.getLast();
        if (found.stream().anyMatch(job -> !job.name().equals(last.name()))) {
            throw new KeeponeException(file.path() + " has several jobs: " + names(found) + ". Choose one with --job.");
        }
        if (found.size() > 1) {
            warnings.accept("The job " + quote(last.name()) + " is in the export " + found.size()
                    + " times. The last is used, as an import would; --job " + quote(last.name() + "#1")
                    + " chooses the first.");
        }
        return last;
    }

    List<Job> named(String name) {
        Matcher numbered = NUMBERED.matcher(name);
        String wanted = numbered.matches() ? numbered.group(1) : name;
        List<Job> found = jobs.stream().filter(job -> job.name().equals(wanted)).toList();
        found = found.isEmpty()
                ? jobs.stream()
                        .filter(job -> job.name().equalsIgnoreCase(wanted))
                        .toList()
                : found;
        if (!numbered.matches()) {
            return found;
        }
        int number = Integer.parseInt(numbered.group(2));
        return number >= 1 && number <= found.size() ? List.of(found.get(number - 1)) : List.of();
    }

    /** The jobs that have the stage, if any has; containers only if there is no job. */
    private List<Job> unnamed(Optional<String> stage) {
        List<Job> withStage = jobs.stream()
                .filter(job -> job.design().boxes().stream()
                        .anyMatch(box ->
                                stage.filter(box.name()::equalsIgnoreCase).isPresent()))
                .toList();
        List<Job> candidates = withStage.isEmpty() ? jobs : withStage;
        List<Job> parallel = candidates.stream()
                .filter(job -> job.kind() == Job.Kind.PARALLEL)
                .toList();
        return parallel.isEmpty()
                ? candidates.stream()
                        .filter(job -> job.kind() == Job.Kind.CONTAINER)
                        .toList()
                : parallel;
    }

    private static String names(List<Job> jobs) {
        return quoteAll(jobs.stream().map(Job::name).distinct().toList());
    }
}
