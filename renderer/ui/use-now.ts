import { useEffect, useState } from 'react';

/** The time, afresh every `intervalMs`. Draw it only while something counts, so that an idle window does no work. */
export function useNow(intervalMs = 500): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return now;
}
