package dev.keepone.report;

import static dev.keepone.report.FlowLayout.BOX_HEIGHT;
import static dev.keepone.report.FlowLayout.BOX_WIDTH;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.formats.JobOutline.Connection;
import dev.keepone.report.FlowLayout.Point;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FlowLayoutTest {
    @Test
    void everyLinkRunsDownFromItsStageToItsStageAndNothingOverlaps() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int stages = 2 + random.nextInt(25);
            List<Integer> order =
                    new ArrayList<>(IntStream.range(0, stages).boxed().toList());
            Collections.shuffle(order, random);
            List<Connection> links = new ArrayList<>();
            for (int count = random.nextInt(2 * stages); count > 0; count--) {
                int to = 1 + random.nextInt(stages - 1);
                links.add(new Connection(order.get(random.nextInt(to)), order.get(to), ""));
            }
            List<FlowLayout> parts = FlowLayout.ofParts(stages, links);
            assertThat(parts).flatMap(part -> part.boxes().keySet()).containsExactlyInAnyOrderElementsOf(order);
            assertThat(drawn(parts)).containsExactlyInAnyOrderElementsOf(links);
            parts.forEach(FlowLayoutTest::isTidy);
        }
    }

    @Test
    void aLoopLosesOnlyTheLinkThatClosesIt() {
        List<Connection> links = List.of(
                new Connection(0, 1, ""), new Connection(1, 2, ""), new Connection(2, 0, ""), new Connection(2, 2, ""));
        assertThat(drawn(FlowLayout.ofParts(3, links))).isEqualTo(links.subList(0, 2));
    }

    private static List<Connection> drawn(List<FlowLayout> parts) {
        return parts.stream()
                .flatMap(part -> part.routes().stream())
                .map(FlowLayout.Route::connection)
                .toList();
    }

    private static void isTidy(FlowLayout part) {
        Map<Integer, Point> boxes = part.boxes();
        List<Point> taken = new ArrayList<>(boxes.values());
        for (Point box : taken) {
            assertThat(box.x()).isBetween(BOX_WIDTH / 2, part.width() - BOX_WIDTH / 2);
            assertThat(box.y()).isBetween(0, part.height() - BOX_HEIGHT);
            assertThat(taken).filteredOn(other -> isNear(box, other, BOX_WIDTH)).hasSize(1);
        }
        for (FlowLayout.Route route : part.routes()) {
            List<Point> points = route.points();
            assertThat(points)
                    .startsWith(boxes.get(route.connection().from()))
                    .endsWith(boxes.get(route.connection().to()));
            assertThat(points).map(Point::y).isSorted().doesNotHaveDuplicates();
            assertThat(points.subList(1, points.size() - 1))
                    .noneMatch(point -> taken.stream().anyMatch(box -> isNear(box, point, BOX_WIDTH / 2)));
        }
    }

    private static boolean isNear(Point one, Point other, int distance) {
        return one.y() == other.y() && Math.abs(one.x() - other.x()) <= distance;
    }
}
