import { z } from 'zod';

// zod tries `new Function` as each schema is made, which the content security policy forbids. Import this first.
z.config({ jitless: true });
