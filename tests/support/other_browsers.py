"""A guest at the page in WebKit or Firefox. Playwright drives only its own builds of these, so
they go through WebDriver."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

from support import ROOT

WIDTH, HEIGHT = 360, 640
_PROGRAMS = {
    "webkit": ["WebKitWebDriver", "Xvfb"],
    "firefox": ["geckodriver", "firefox-esr or firefox"],
}
_LOCALES = {"en": "en_GB", "he": "he_IL"}

# Selenium Manager downloads drivers and reports its use. It is not run for a driver that is given
# by its path, as these are, and this keeps it quiet if that should change.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def _find(names):
    folders = os.pathsep.join([str(ROOT / ".cache/geckodriver/bin"), os.environ["PATH"]])
    found = (shutil.which(name, path=folders) for name in names.split(" or "))
    return next(filter(None, found), None)


def missing_programs(engine):
    return [names for names in _PROGRAMS[engine] if not _find(names)]


class Page:
    """Elements are looked up afresh each time, because any view may replace them."""

    def __init__(self, driver):
        self.driver, self.errors = driver, []

    def open(self, url):
        self.driver.get(url)

    def reload(self):
        self.driver.refresh()

    def screenshot(self, path):
        """Save a PNG, with any card that is in flight put where it will land."""
        self.driver.execute_script("""
            for (const each of document.getAnimations())
                if (each.effect.getComputedTiming().endTime < Infinity) each.finish();
        """)
        path.write_bytes(self.driver.get_screenshot_as_png())

    def texts(self, selector):
        return self._each(selector, "each.textContent")

    def attributes(self, selector, name):
        return self._each(selector, f"each.getAttribute('{name}')")

    def until(self, check, what="it never happened"):
        wait = WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: check(), f"{what}; script errors: {self._script_errors()}")

    def press(self, selector):
        self._use(selector, lambda control: control.click())

    def enter(self, selector, text):
        self._use(selector, lambda box: box.send_keys(text, Keys.ENTER))

    def faults(self):
        """Return the script errors so far, and sideways scrolling."""
        too_wide = self._each("html", "each.scrollWidth > each.clientWidth")[0]
        return self._script_errors() + ["the page scrolls sideways"] * too_wide

    def _script_errors(self):
        return self.errors

    def _each(self, selector, value):
        script = f"return [...document.querySelectorAll(arguments[0])].map(each => {value})"
        return self.driver.execute_script(script, selector)

    def _use(self, selector, use):
        # A control that has just appeared ignores presses, and says so with aria-disabled.
        ready = f":is({selector}):not(:disabled, [aria-disabled=true], [aria-disabled=true] *)"

        def used():
            for control in self.driver.find_elements(By.CSS_SELECTOR, ready):
                if control.is_displayed():
                    use(control)
                    return True
            return False

        self.until(used, f"{selector} was never ready")


class _WebKitPage(Page):
    """WebKit's driver reports no errors, and its console is silent under automation. So the page
    listens for them itself, which it can do only once it has loaded."""

    def open(self, url):
        self._load(super().open, url)

    def reload(self):
        self._load(super().reload)

    def _load(self, load, *arguments):
        self._script_errors()
        load(*arguments)
        self.driver.execute_script("""
            const heard = window.errorsHeard = [];
            addEventListener("error", (event) => heard.push(event.message));
            addEventListener("unhandledrejection", (event) => heard.push(String(event.reason)));
        """)

    def _script_errors(self):
        self.errors += self.driver.execute_script("return window.errorsHeard?.splice(0) ?? []")
        return self.errors


@contextmanager
def opened(engine, language, folder):
    """Start a browser that keeps all its files in `folder`, and can reach only loopback."""
    folder.mkdir()
    homes = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    environment = os.environ | dict.fromkeys(homes, str(folder))
    # Whatever a browser would fetch in the background goes to a proxy that never listens.
    with socket.socket() as nowhere:
        nowhere.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{nowhere.getsockname()[1]}"
        proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        launch = {"webkit": _webkit, "firefox": _firefox}[engine]
        with launch(_LOCALES[language], folder, environment, proxy) as page:
            yield page


@contextmanager
def _firefox(locale, folder, environment, proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = _find(_PROGRAMS["firefox"][1])
    options.proxy, options.enable_bidi = proxy, True
    options.add_argument("--headless")
    options.set_preference("intl.accept_languages", locale.replace("_", "-"))
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.proxy.failover_direct", False)
    service = webdriver.FirefoxService(
        _find("geckodriver"),
        service_args=["--profile-root", str(folder)],
        log_output=str(folder / "driver.log"),
        env=environment,
    )
    with webdriver.Firefox(options, service) as driver:
        page = Page(driver)
        driver.script.add_javascript_error_handler(lambda error: page.errors.append(error.text))
        # The window itself cannot be made this narrow.
        viewport = {"width": WIDTH, "height": HEIGHT}
        driver.browsing_context.set_viewport(driver.current_window_handle, viewport)
        yield page


@contextmanager
def _webkit(locale, folder, environment, proxy):
    # WebKit takes its language from the name of the locale, which need not be installed this way.
    (folder / f"{locale}.UTF-8").symlink_to("/usr/lib/locale/C.utf8")
    environment = environment | {"LOCPATH": str(folder), "LC_ALL": f"{locale}.UTF-8"}
    # With its usual padding, the toolbar keeps the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("button, entry { padding: 0; min-width: 0 }", "utf-8")
    options = webdriver.WebKitGTKOptions()
    options.proxy = proxy
    options.add_argument("--automation")
    with _screen() as display:
        environment |= {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(
            _find("WebKitWebDriver"), log_output=str(folder / "driver.log"), env=environment
        )
        with webdriver.WebKitGTK(options, service) as driver:
            bars = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(WIDTH, HEIGHT + bars)
            yield _WebKitPage(driver)


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()
