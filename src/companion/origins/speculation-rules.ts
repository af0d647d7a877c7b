/**
 * Runs in the page. The browser lets nobody pause what it loads ahead for speculation rules, so a blocked origin would
 * be asked, and the next page be fetched without its headers.
 */
export function dropSpeculationRules(): void {
  const scripts = document.getElementsByTagName('script');
  new MutationObserver(() => {
    for (const script of [...scripts]) {
      if (script.type.trim().toLowerCase() !== 'speculationrules') continue;
      script.type = 'text/plain';
      // Rules that were read already end when their script is taken out.
      script.parentNode!.insertBefore(script, script.nextSibling);
    }
  }).observe(document, { childList: true, subtree: true });
}
