package dev.relation.tests.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.bidi.module.Script;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** One tab, used as a person would use it. Whatever it expects, it waits for. */
final class Browser implements AutoCloseable {
    static final int WIDE = 1200;
    static final int NARROW = 375;

    private static final int MAX_TABS = 40;

    final RemoteWebDriver driver;

    Browser() throws IOException, InterruptedException {
        driver = Drivers.start();
        new Script(driver).addPreloadScript("""
                () => {
                  window.mishaps = [];
                  addEventListener('error', (event) => mishaps.push(event.message));
                  addEventListener('unhandledrejection', (event) => mishaps.push(String(event.reason)));
                  addEventListener('securitypolicyviolation', (event) => mishaps.push(event.violatedDirective));
                }""");
    }

    void resize(int width) {
        new BrowsingContext(driver, driver.getWindowHandle()).setViewport(width, 800);
    }

    void go(String fragment) {
        run("location.hash = arguments[0]", fragment);
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    List<String> strings(String script, Object... arguments) {
        return ((List<?>) run(script, arguments)).stream().map(String::valueOf).toList();
    }

    List<String> texts(String selector) {
        return strings(
                "return [...document.querySelectorAll(arguments[0])]"
                        + ".map((each) => (each.innerText ?? each.textContent).replace(/\\s+/g, ' ').trim())",
                selector);
    }

    void sees(String selector, String... parts) {
        until(() -> assertThat(String.join("\n", texts(selector))).contains(parts));
    }

    void until(ThrowingRunnable assertion) {
        await().ignoreException(StaleElementReferenceException.class).untilAsserted(assertion);
    }

    /** Clicks the first link or button with this text inside the selected element. */
    void click(String within, String text) {
        until(() -> {
            var control = (WebElement) run("""
                    return [...document.querySelectorAll(arguments[0] + ' :is(a, button)')]
                      .find((each) => each.textContent.trim() === arguments[1] && each.ariaDisabled !== 'true')
                    """, within, text);
            assertThat(control).as(text).isNotNull();
            control.click();
        });
    }

    void enter(String field, String text) {
        until(() -> assertThat(driver.findElements(By.name(field))).hasSize(1));
        WebElement input = driver.findElement(By.name(field));
        input.clear();
        input.sendKeys(text, Keys.ENTER);
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Presses Tab until the focus is on the control with this accessible name. */
    void tabTo(String name) {
        for (int tabs = 0; tabs < MAX_TABS && !focused().equals(name); tabs++) {
            press(Keys.TAB);
        }
        assertThat(focused()).isEqualTo(name);
        assertThat(run("return getComputedStyle(document.activeElement).outlineStyle"))
                .isEqualTo("solid");
    }

    String focused() {
        return driver.switchTo().activeElement().getAccessibleName();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
