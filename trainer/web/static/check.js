// In the oldest JavaScript, since it speaks for the scripts that could not start.
(function () {
  // The other scripts are modules in the JavaScript of 2017. The site asks for more, and may also set this.
  window.tooOld = !("noModule" in document.createElement("script"));
  addEventListener("load", function () {
    document.getElementById("old").hidden = !window.tooOld;
  });
  addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError) window.tooOld = true;
    // A script that was lost on the way would leave the loading picture for ever.
    else if (!window.tooOld && event.target.tagName === "SCRIPT") setTimeout(function () { location.reload(); }, 3000);
  }, true);
})();
