/** Browsers and Node still report these cities by the names that they gave up. */
const RENAMED = new Map([
  ["Africa/Asmera", "Africa/Asmara"],
  ["America/Godthab", "America/Nuuk"],
  ["Asia/Calcutta", "Asia/Kolkata"],
  ["Asia/Katmandu", "Asia/Kathmandu"],
  ["Asia/Rangoon", "Asia/Yangon"],
  ["Asia/Saigon", "Asia/Ho_Chi_Minh"],
  ["Europe/Kiev", "Europe/Kyiv"],
]);

/** A zone as people write it. The Etc names count westward, so Etc/GMT-2 is UTC+2. */
export function describeZone(zone = "UTC"): string {
  const [, sign, hours] = /^Etc\/GMT([+-])(\d+)$/.exec(zone) ?? [];
  return hours ? `UTC${sign === "+" ? "-" : "+"}${hours}` : (RENAMED.get(zone) ?? zone);
}
