import './no-eval.ts';
import './ui/theme.css';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { connect } from './connection/engine.ts';
import { followAppearance } from './features/settings/follow-appearance.ts';
import { followEngine } from './layout/follow-engine.ts';

followAppearance();
followEngine();
connect();

const root = document.getElementById('root');
if (root) createRoot(root).render(<App />);
