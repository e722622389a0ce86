import './kit';
