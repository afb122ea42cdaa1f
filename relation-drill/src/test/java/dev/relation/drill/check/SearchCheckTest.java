package dev.relation.drill.check;

import static dev.relation.drill.check.Story.UNAVAILABLE;
import static dev.relation.drill.check.Story.breaks;
import static dev.relation.drill.check.Story.holds;
import static dev.relation.drill.check.Story.list;
import static dev.relation.drill.check.Story.pages;
import static dev.relation.drill.history.Action.ERASE;
import static dev.relation.drill.history.Action.FOLLOW;
import static dev.relation.drill.history.Action.RENAME;

import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Searched.Hit;
import dev.relation.drill.history.Searched.Search;
import dev.relation.drill.history.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Users 1 to 3 follow user 9. User 3 has no name, and user 4 has one but follows nobody. */
class SearchCheckTest {
    private static final Map<Long, String> NAMES = Map.of(1L, "Ádám Drill", 2L, "李明 Drill", 4L, "Ada Drill");
    private static final Hit ADAM = new Hit(1, "Ádám Drill", 1);
    private static final Hit LI = new Hit(2, "李明 Drill", 1);

    private static Story story() {
        return new Story()
                .write(0, 1, FOLLOW, 9)
                .write(0, 2, FOLLOW, 9)
                .write(0, 3, FOLLOW, 9)
                .audit(1000, Map.of(list(9, ListKind.FOLLOWERS), pages(3, 2, 1)), Map.of());
    }

    private static Story finds(String text, Hit... hits) {
        return story().searched(NAMES, new Search(9, ListKind.FOLLOWERS, text, Status.OK, List.of(hits)));
    }

    @Test
    void aSearchGivesThoseOfTheListWhoseNameMatchesInAnyOrder() {
        holds(finds("dri", ADAM, LI));
        holds(finds("dri", LI, ADAM));
        holds(finds("ADA", ADAM));
        holds(finds("李", LI));
        holds(finds("rill"));
    }

    @Test
    void aHitThatIsMissingStrangeOrRepeatedIsFound() {
        breaks(Promise.P2, finds("dri", ADAM));
        breaks(Promise.P2, finds("ada", ADAM, new Hit(4, "Ada Drill", 1)));
        breaks(Promise.P2, finds("ada", ADAM, ADAM));
    }

    @Test
    void anOldNameOrTimeIsFound() {
        breaks(Promise.P2, finds("ada", new Hit(1, "Ada Drill", 1)));
        breaks(Promise.P2, finds("ada", new Hit(1, "Ádám Drill", 2)));
    }

    @Test
    void aSearchMustNotFailAfterASync() {
        breaks(Promise.P2, story().searched(NAMES, new Search(9, ListKind.FOLLOWERS, "x", UNAVAILABLE, List.of())));
    }

    @Test
    void aNameLastsUntilItsUserIsErased() {
        breaks(Promise.P1, story().write(100, 5, RENAME, 5).searched(NAMES));
        holds(story().write(100, 5, RENAME, 5).write(200, 5, ERASE, 5).sync(300).searched(NAMES));
        breaks(
                Promise.P6,
                story().write(100, 4, RENAME, 4)
                        .write(200, 4, ERASE, 4)
                        .sync(300)
                        .searched(NAMES));
    }
}
