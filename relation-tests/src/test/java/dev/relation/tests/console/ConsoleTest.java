package dev.relation.tests.console;

import static dev.relation.core.write.Action.FOLLOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.service.Writes;
import dev.relation.core.store.Source;
import dev.relation.stack.plan.Tokens;
import dev.relation.tests.Outage;
import dev.relation.tests.SharedService;
import dev.relation.tests.contract.Backend;
import dev.relation.tests.mysql.Sql;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ConsoleTest {
    private static final String ROOT = SharedService.get().url() + "/";
    private static final String LISTED = ".users tbody th";
    private static final String FORWARD = ".direction:nth-of-type(1)";
    private static final String BACKWARD = ".direction:nth-of-type(2)";

    private static Browser browser;

    private final Tokens tokens = SharedService.get().tokens();
    private final Backend backend = new Backend();

    /** No JavaScript number holds this id. */
    private final long ada = Long.MAX_VALUE - backend.newUser();

    private final long bob = backend.newUser();

    @BeforeAll
    static void open() throws IOException, InterruptedException {
        browser = new Browser();
    }

    @AfterAll
    static void close() {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void followTheLink() {
        browser.driver.get("about:blank");
        browser.resize(Browser.WIDE);
        browser.driver.get(ROOT + "#token=" + tokens.admin());
        browser.sees("h1", "Data flow");
    }

    @AfterEach
    void nothingFailedOrCameFromAnotherHost() {
        assertThat(browser.strings("return mishaps")).isEmpty();
        assertThat(browser.strings("return performance.getEntriesByType('resource').map((each) => each.name)"))
                .allSatisfy(url -> assertThat(url).startsWith(ROOT));
    }

    @Test
    void theLinkSignsInUntilOneSignsOutAndLeavesNoTokenInTheAddress() {
        assertThat(browser.driver.getCurrentUrl()).isEqualTo(ROOT);
        browser.driver.navigate().refresh();
        browser.sees(".diagram", "mysql-0", "mysql-1", "Memory", "Redis", "Neo4j");

        browser.click("header", "Sign out");

        browser.sees("h1", "Sign in");
        assertThat(browser.run("return sessionStorage.length + localStorage.length"))
                .isEqualTo(0L);
    }

    @Test
    void onlyAnAdminsTokenIsLetIn() {
        browser.click("header", "Sign out");

        paste(tokens.user(bob));
        browser.sees("[role=alert]", "needs one with the admin scope");
        paste("nonsense");
        browser.sees("[role=alert]", "not a JWT");
        paste(tokens.service());
        browser.sees("[role=alert]", "needs one with the admin scope");
        assertThat(browser.texts("nav")).isEmpty();

        paste("Bearer " + tokens.admin());
        browser.sees("h1", "Data flow");
    }

    @Test
    void aTokenThatExpiresReturnsToTheForm() {
        browser.go("token=" + tokens.lasting(Duration.ofSeconds(3)).admin());

        browser.sees("[role=alert]", "You were signed out");
        browser.sees("h1", "Sign in");
    }

    @Test
    void aServerThatCannotAnswerJustNowDoesNotCostTheToken() {
        browser.run("window.fetch = async () => Response.json({ detail: 'Too many calls' }, { status: 503 })");
        browser.go("token=" + tokens.admin());
        browser.sees(".sign-in [role=alert]", "Too many calls");

        browser.driver.navigate().refresh();

        browser.sees("h1", "Data flow");
    }

    @Test
    void aUserIsLookedUpPagedAndDrawn() {
        backend.importFans(backend.newUsers(21), ada);
        backend.act(ada, FOLLOW, bob);
        backend.bean(Writes.class).setPrivate(Backend.ADMIN, ada, true);
        backend.sync();
        List<String> fans = backend.list(Source.MYSQL, ada, ListKind.FOLLOWERS).stream()
                .map(entry -> Long.toString(entry.userId()))
                .toList();

        browser.click("nav", "User");
        browser.enter("id", Long.toString(ada));

        browser.sees(".summary", "User " + ada, "Followers 21", "Following 1", "Private");
        lists(fans.subList(0, 10));
        browser.click(".pager", "Older");
        lists(fans.subList(10, 20));
        browser.click(".pager", "Older");
        lists(fans.subList(20, 21));
        browser.driver.navigate().back();
        lists(fans.subList(10, 20));
        browser.click(".tabs", "Following");
        lists(List.of(Long.toString(bob)));
        browser.sees(".ring .followed title", Long.toString(bob));
        assertThat(browser.texts(".ring .follower title")).isEqualTo(fans.subList(0, 16));
    }

    @Test
    void twoUsersAreComparedAndOneFollowsAndBlocksTheOther() {
        long idol = backend.newUser();
        long friend = backend.newUser();
        backend.importFans(List.of(ada, bob), idol);
        backend.act(ada, FOLLOW, friend);
        backend.act(friend, FOLLOW, bob);
        backend.act(bob, FOLLOW, ada);
        backend.sync();

        browser.go("compare?a=" + ada + "&b=" + bob);
        browser.sees("[aria-label='Common following']", Long.toString(idol), "1 in all");
        browser.sees("[aria-label='Known followers']", Long.toString(friend), "1 in all");
        browser.sees(BACKWARD, "Follows");
        browser.click(FORWARD, "Follow");
        browser.sees(FORWARD, "Follows");
        assertThat(backend.list(Source.MYSQL, ada, ListKind.FOLLOWING))
                .extracting(Entry::userId)
                .contains(bob);

        browser.click(FORWARD, "Block");
        browser.driver.switchTo().alert().accept();
        browser.sees(FORWARD, "Does not follow", "Blocks");
        browser.sees(BACKWARD, "Does not follow");
        browser.click(BACKWARD, "Follow");
        browser.sees(BACKWARD + " [role=alert]", "409 blocked");

        browser.click(FORWARD, "Unblock");
        browser.until(() -> assertThat(browser.texts(FORWARD + " .state")).containsExactly("Does not follow"));
        browser.click(FORWARD, "Follow");
        browser.click(FORWARD, "Unfollow");
        browser.until(() -> assertThat(browser.texts(FORWARD + " .state")).containsExactly("Does not follow"));
    }

    @Test
    void damageIsFoundAndRepaired() {
        backend.act(bob, FOLLOW, ada);
        backend.sync();
        Sql.ofService(backend.shardOf(ada)).run("UPDATE follower SET since = 5 WHERE to_id = " + ada);

        browser.go("verify?user=" + ada);
        browser.click("form", "Verify");
        browser.sees("[role=status]", "Found 1 difference for user " + ada, "repaired 0");
        browser.click("form", "Repair");
        browser.sees("[role=status]", "repaired 1");
        browser.click("form", "Verify");
        browser.sees("[role=status]", "Every copy agrees");
    }

    @Test
    void aVerificationOutlastsAnotherPageAndACopyThatItMissedHidesNoDamage() {
        browser.run("""
                const copies = [
                  { copy: 'redis', checked: 9, differences: 2, repaired: 0, examples: [] },
                  { copy: 'search', checked: 0, differences: 0, repaired: 0, examples: [], unchecked: 'It is down' },
                ];
                const answer = new Promise((resolve) => (window.finish = () => resolve(Response.json({ copies }))));
                const realFetch = fetch;
                window.fetch = (url, init) => url.includes('/verify') ? answer : realFetch(url, init);
                """);
        browser.go("verify");
        browser.click("form", "Verify");
        browser.sees("[role=status]", "Comparing");

        browser.click("nav", "Data flow");
        browser.sees("h1", "Data flow");
        browser.run("finish()");
        browser.click("nav", "Verify");

        browser.sees("[role=status]", "search was not compared. It is down", "Found 2 differences for all users");
    }

    @Test
    void badInputIsShownAsTextWithItsCause() {
        browser.go("user?id=<img src=x>");
        browser.sees("[role=alert]", "<img src=x>");

        browser.go("user?id=99999999999999999999");
        browser.sees(".summary [role=alert]", "id must be a whole number", "400 invalid");
    }

    @Test
    void theKeyboardAloneMakesAFollow() {
        browser.run("document.querySelector('nav a').focus()");

        browser.tabTo("Compare");
        browser.press(Keys.ENTER);
        browser.sees("h1", "Compare");
        browser.press(Keys.TAB);
        assertThat(browser.focused()).isEqualTo("User id");
        browser.press(Long.toString(ada), Keys.TAB, Long.toString(bob), Keys.ENTER);
        browser.sees(FORWARD, "Does not follow");
        browser.tabTo("Follow");
        browser.press(Keys.SPACE);

        browser.sees(FORWARD + " [role=status]", "Follows");
        assertThat(browser.focused()).isEqualTo("Unfollow");
    }

    @Test
    void noPageScrollsSidewaysOnANarrowScreen() {
        long eve = ada - 1_000_000;
        backend.act(eve, FOLLOW, ada);
        backend.sync();
        browser.resize(Browser.NARROW);

        fitsOnceItShows(".diagram", "Redis");
        browser.go("user?id=" + ada);
        browser.sees(".ring", "…");
        fitsOnceItShows(LISTED, Long.toString(eve));
        browser.go("compare?a=" + eve + "&b=" + ada);
        fitsOnceItShows(FORWARD, "Follows");
        browser.go("verify?user=" + ada);
        browser.click("form", "Verify");
        fitsOnceItShows(".findings", "neo4j");
        browser.click("header", "Sign out");
        fitsOnceItShows("h1", "Sign in");
    }

    @Test
    void manyShardsAndAnUnknownStoreAreDrawnFromTheStatus() {
        browser.resize(Browser.NARROW);
        browser.run("""
                const shards = [...Array(64).keys()].map((number) => `mysql-${number}`);
                const status = {
                  stores: [...shards, 'archive'].map((name) => ({ name, up: name !== 'mysql-9' })),
                  lanes: shards.map((source) => ({ source, copy: 'archive', state: 'behind', lagMs: 4200 })),
                  routes: shards.map((shard) => ({ shard, following: 'mysql' })),
                };
                const realFetch = fetch;
                window.fetch = async (url, init) => url.endsWith('/status') ? Response.json(status) : realFetch(url, init);
                """);

        fitsOnceItShows(".diagram", "mysql-8–15 1 down", "Archive behind lag 4.2 s");
        browser.sees("[role=status]", "mysql-9 is down", "no store for 64 shards");
        assertThat(browser.texts(".shard")).hasSize(8);
        assertThat(browser.texts(".lanes tbody tr")).hasSize(64);
    }

    @Test
    void killingRedisMovesReadsToNeo4jAndStartingItMovesThemBack() {
        browser.sees("[role=status]", "goes to Redis.");

        try (var outage = new Outage()) {
            outage.kill("redis");
            browser.sees("[role=status]", "Redis is down.", "goes to Neo4j.");
            browser.sees(".box.down", "Redis");
            browser.sees(".box.chosen", "Neo4j");
            browser.until(() -> {
                readANewUser();
                assertThat(browser.texts("[data-store=neo4j] .share strong"))
                        .isNotEmpty()
                        .doesNotContain("0%");
            });
        }

        browser.sees("[role=status]", "lanes are streaming", "goes to Redis.");
    }

    private void readANewUser() {
        browser.run(
                "return fetch(arguments[0], { headers: { Authorization: arguments[1] } }).then((reply) => reply.text())",
                "/v1/users/" + backend.newUser() + "/counts",
                "Bearer " + tokens.admin());
    }

    private static void paste(String token) {
        browser.enter("token", token);
    }

    private static void lists(List<String> users) {
        browser.until(() -> assertThat(browser.texts(LISTED)).isEqualTo(users));
    }

    private static void fitsOnceItShows(String selector, String... parts) {
        browser.sees(selector, parts);
        assertThat(browser.run("return innerWidth")).isEqualTo((long) Browser.NARROW);
        assertThat(browser.run("return document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .isEqualTo(0L);
    }
}
