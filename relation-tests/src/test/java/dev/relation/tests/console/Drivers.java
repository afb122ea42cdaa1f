package dev.relation.tests.console;

import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.Tools;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.CondaPrograms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.condition.OS;
import org.openqa.selenium.UnexpectedAlertBehaviour;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * Starts a headless browser that can look up no host: one from the PATH, or else Firefox from conda-forge. Selenium is
 * always given the driver's path, so it never runs its manager, which would download one and report its use.
 */
final class Drivers {
    private Drivers() {}

    static RemoteWebDriver start() throws IOException, InterruptedException {
        Optional<Path> geckodriver = Tools.find("geckodriver");
        if (geckodriver.isPresent() && Tools.find("firefox").isPresent()) {
            return firefox(geckodriver.get(), new FirefoxOptions(), Map.of());
        }
        Optional<Path> chromedriver = Tools.find("chromedriver");
        Optional<Path> chromium = Tools.find("chromium", "chromium-browser", "google-chrome");
        if (chromedriver.isPresent() && chromium.isPresent()) {
            return chromium(chromedriver.get(), chromium.get());
        }
        // On Linux the package counts on a desktop for the last three. With GTK come X11 and fonts.
        String[] packages = OS.LINUX.isCurrentOs()
                ? new String[] {"firefox", "geckodriver", "gtk3", "alsa-lib", "dbus"}
                : new String[] {"firefox", "geckodriver"};
        Path prefix = CondaPrograms.bin(Cache.ofUser(System.err::println), "firefox", packages)
                .getParent();
        return firefox(
                prefix.resolve("bin/geckodriver"),
                new FirefoxOptions()
                        .setBinary(prefix.resolve(OS.LINUX.isCurrentOs() ? "bin/FirefoxApp/firefox" : "bin/firefox")),
                Map.of("LD_LIBRARY_PATH", prefix.resolve("lib").toString()));
    }

    private static RemoteWebDriver firefox(Path driver, FirefoxOptions options, Map<String, String> environment) {
        int port = Loopback.findFree(2);
        return new FirefoxDriver(
                new GeckoDriverService.Builder()
                        .withWebSocketPort(port + 1)
                        .usingDriverExecutable(driver.toFile())
                        .usingPort(port)
                        .withEnvironment(environment)
                        .build(),
                options.enableBiDi()
                        .setUnhandledPromptBehaviour(UnexpectedAlertBehaviour.IGNORE)
                        .addArguments("-headless")
                        .addPreference("network.dns.disabled", true)
                        .addPreference("network.trr.mode", 5)
                        .addPreference("network.proxy.type", 0)
                        .addPreference("network.captive-portal-service.enabled", false)
                        .addPreference("network.connectivity-service.enabled", false)
                        .addPreference("dom.push.connection.enabled", false)
                        .addPreference("datareporting.policy.dataSubmissionEnabled", false)
                        .addPreference("ui.prefersReducedMotion", 1));
    }

    private static RemoteWebDriver chromium(Path driver, Path browser) {
        var options = new ChromeOptions();
        options.setBinary(browser.toFile())
                .enableBiDi()
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + Loopback.HOST,
                        "--force-prefers-reduced-motion")
                .setUnhandledPromptBehaviour(UnexpectedAlertBehaviour.IGNORE);
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        return new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(driver.toFile())
                        .usingPort(Loopback.findFree(1))
                        .build(),
                options);
    }
}
