"""Firefox and WebKit, worked through Selenium as a guest would work them."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 40
# Pages are redrawn, and notices pass over them.
_PASSING = (
    ElementNotInteractableException,
    StaleElementReferenceException,
    ElementClickInterceptedException,
)
_NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
_IS_AT_REST = """
const ends = (motion) => motion.effect.getComputedTiming().endTime < 5000;
return [...document.images].every((image) => image.naturalWidth)
  && !document.getAnimations().some((motion) => motion.playState === "running" && ends(motion));
"""
# WebKit's screenshots trail its page by a few frames.
_AWAIT_PAINT = """
const after = (frames) => frames ? requestAnimationFrame(() => after(frames - 1)) : arguments[0]();
after(6);
"""


class Browser:
    name: str

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get(url)
        self.driver.execute_script(_NOTE_FAULTS)

    @property
    def faults(self):
        """Script errors and breaches of the security policy, since the page loaded."""
        # Browsers report it as an error when a resize is merely put off until the next frame.
        noted = self.driver.execute_script("return faults")
        return [fault for fault in noted if not fault.startswith("ResizeObserver loop")]

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, _PASSING)
        return wait.until(lambda _: condition(), f"{self.name} never showed {what}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def has(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def sees(self, text):
        read = "return document.body.innerText"
        self.until(lambda: text in self.driver.execute_script(read), text)

    def click(self, selector, words=""):
        def attempt():
            for found in self.all(selector):
                is_named = found.get_property("textContent").strip().startswith(words)
                if is_named and found.is_displayed() and found.is_enabled():
                    found.click()
                    return True
            return False

        self.until(attempt, f"{selector} {words}")

    def press(self, words):
        self.click("button", words)

    def fill(self, name, text):
        field = self.has(f'input[name="{name}"]')
        field.clear()
        field.send_keys(text)

    def resize(self, width, height):
        self._set_viewport(width, height)
        fits = f"return innerWidth === {width} && innerHeight === {height}"
        self.until(lambda: self.driver.execute_script(fits), f"a page of {width} by {height}")

    def photograph(self, scene):
        """Keep a screenshot, of a page that must not scroll sideways."""
        folder = Path(os.environ["SCREENSHOTS"])
        folder.mkdir(exist_ok=True)
        self.until(lambda: self.driver.execute_script(_IS_AT_REST), f"{scene} at rest")
        self.driver.execute_async_script(_AWAIT_PAINT)
        self.driver.save_screenshot(folder / f"{scene}-{self.name}.png")
        assert self.driver.execute_script(
            "return document.documentElement.scrollWidth <= innerWidth"
        ), scene


class Firefox(Browser):
    name = "firefox"

    def __init__(self, folder):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        options.add_argument("--headless")
        options.enable_bidi = True
        profiles = ["--profile-root", str(folder)]
        service = webdriver.FirefoxService(shutil.which("geckodriver"), service_args=profiles)
        super().__init__(webdriver.Firefox(options, service))

    def _set_viewport(self, width, height):
        """Its window cannot be made as narrow as a phone."""
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )


class WebKit(Browser):
    name = "webkit"

    def __init__(self, folder):
        # The toolbar would keep the window wider than a phone.
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0/gtk.css").write_text("button, entry { min-width: 0; padding: 0; }")
        settings = {**os.environ, "XDG_CONFIG_HOME": str(folder)}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=settings)
        super().__init__(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))

    def _set_viewport(self, width, height):
        toolbar = self.driver.execute_script("return outerHeight - innerHeight")
        self.driver.set_window_size(width, height + toolbar)
